// The strip under the header that shows the reader's wait on every page, and what they can do meanwhile.

import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { clockText, t } from "../core/words.js";
import { button, linkButton } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { lobbyTerms } from "./lobbies.js";
import { stopWaiting, waitStore } from "./wait.js";

/** @param {import("./wait.js").Wait} wait */
const waitTerms = ({ search, lobby }) => (lobby ? lobbyTerms(lobby) : clockText(search.clock));

/** What there is to do while nobody has come. */
export const pastimes = () =>
  h(
    "div",
    { class: "stack tight" },
    h("p", {}, t("wait-meanwhile")),
    h(
      "div",
      { class: "pastimes" },
      linkButton("setup-computer", "/?play=computer"),
      linkButton("wait-puzzles", "/puzzles"),
      linkButton("wait-journey", "/learn"),
    ),
  );

/** Shows the wait in full, until it is over or the reader closes the dialog. */
export async function openWait() {
  const { wait } = waitStore.state;
  if (!wait) return;
  const store = simpleStore({});
  let close = () => {};
  waitStore.watch(() => waitStore.state.wait || close(), store.scope);
  await openDialog(t("seeking"), store, (_, closeDialog) => {
    close = closeDialog;
    return h(
      "div",
      { class: "stack passing" },
      h("p", { class: "seeking soft" }, waitTerms(wait)),
      pastimes(),
      h(
        "div",
        { class: "row" },
        button("wait-on", () => close(), { style: "primary" }),
        wait.lobby && linkButton("invitation-link", `/lobbies/${wait.lobby.id}`),
        button("wait-stop", stopWaiting),
      ),
    );
  });
}

export function showWaitStrip() {
  const strip = Object.assign(document.createElement("div"), { id: "wait" });
  strip.setAttribute("role", "status");
  document.querySelector(".masthead")?.after(strip);
  waitStore.show(
    ({ wait }) =>
      wait && [
        button("seeking", openWait, {
          style: "quiet seeking",
          words: h("span", {}, t("seeking"), " ", h("span", { class: "soft" }, waitTerms(wait))),
        }),
        button("cancel", stopWaiting, { style: "link", name: "wait-stop" }),
      ],
    strip,
  );
}
