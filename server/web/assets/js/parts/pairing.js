// Quick pairing.

import { codeOf } from "../api.js";
import { context } from "../context.js";
import { el, fill } from "../dom.js";
import { clockText, t } from "../words.js";
import { button, checkbox } from "./forms.js";
import { CLOCKS } from "./setup.js";

/** @typedef {{clock: TimeControl, rated: boolean}} Wish */

/** The page's own listener for snapshots takes the player to the game. @param {import("../link.js").Link} link */
export function quickPairing(link) {
  /** @type {Wish | undefined} */
  let wish;
  const rated = checkbox("rated", "rated-duel", true);
  const waiting = el("div", { class: "row", role: "status" });
  const buttons = CLOCKS.map((clock) =>
    el("button", { "aria-pressed": "false", onclick: () => choose(clock) }, clockText(clock)),
  );

  /** @param {Wish | undefined} next */
  function show(next) {
    wish = next;
    buttons.forEach((element, index) => {
      element.setAttribute("aria-pressed", String(CLOCKS[index] === wish?.clock));
    });
    fill(waiting);
    say(t("seeking"));
  }

  function cancel() {
    link.send({ type: "cancel_pairing" });
    show(undefined);
  }

  async function seek() {
    try {
      if (wish) await link.ask({ type: "quick_pair", ...wish });
    } catch (error) {
      // The search starts again with the next connection.
      if (codeOf(error) === "offline") return;
      show(undefined);
      throw error;
    }
  }

  /** @param {TimeControl} clock */
  async function choose(clock) {
    if (wish?.clock === clock) return cancel();
    await link.asPlayer();
    show({ clock, rated: rated.isConnected && rated.querySelector(":checked") !== null });
    await seek();
  }

  /** @param {string} sentence */
  function say(sentence) {
    if (wish) fill(waiting, el("span", { class: "seeking" }, sentence), button("cancel", cancel));
  }

  link.onOpen(seek);
  link.on("seeking", () => say(t("seeking")));
  link.on("waiting_for_house", ({ ahead }) => say(t("waiting-for-house", { ahead })));
  link.on("seek_closed", () => show(undefined));
  link.on("computer_offered", ({ level }) => {
    const accept = () =>
      link.ask({ type: "play_computer", level, fresh_house: "medium", clock: wish?.clock, duel: true });
    if (wish) waiting.append(button("computer-instead", accept, "primary"));
  });
  const note = el("p", { class: "soft" }, t(context.me?.rating ? "pairing-note" : "pairing-note-guest"));
  return [el("div", { class: "clocks" }, buttons), context.me?.rating && rated, waiting, note];
}
