// The button that gives the code by which another site frames a game or a study.

import { fetchJson, Refusal, refusalCode } from "../core/api.js";
import { context, url, urlForOthers } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { button, copyable } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";

/**
 * The button, or false where an embed would show nothing.
 * @param {string} path That of the page itself: `/games/ID` or `/studies/ID`.
 * @param {Player[]} people The game's players, or the study's author. Only their class sees what pupils do.
 */
export function embedButton(path, people) {
  const isPrivate = context.membersOnly || people.some(({ kind }) => kind === "pupil");
  if (isPrivate) return false;
  return button("embed", () => showCode(path), { style: "link" });
}

/** @param {string} path */
async function showCode(path) {
  // The page cannot tell all that is hidden from strangers, so the server is asked as one.
  await fetchJson(url(`/api/v1${path}`), { credentials: "omit" }).catch((error) => {
    const isHidden = refusalCode(error)?.endsWith("_not_found");
    throw isHidden ? new Refusal(error.problem, t("embed-private")) : error;
  });
  const frame = Object.assign(document.createElement("iframe"), {
    src: urlForOthers(`/embed${path}`),
    width: 600,
    height: 450,
    title: context.name,
  });
  // The style is added as text, since this site's own policy forbids setting one on an element.
  const code = frame.outerHTML.replace("></", ' style="max-width: 100%; border: 0" loading="lazy"></');
  openDialog(t("embed-heading"), simpleStore({}), (_, close) =>
    h(
      "div",
      { class: "stack" },
      h("p", {}, t("embed-help")),
      copyable("embed-code", code),
      h("div", { class: "row end" }, h("button", { autofocus: true, onclick: () => close() }, t("close"))),
    ),
  );
}
