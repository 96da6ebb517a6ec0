// What an embedded game and an embedded study share: loading, the step buttons and their keys.

import { errorText, load } from "../core/actions.js";
import { getHouse } from "../core/api.js";
import { context, url } from "../core/context.js";
import { isTyping } from "../core/keys.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { icon } from "../parts/buttons.js";
import { plyForKey, stepButtons } from "../replay/moves.js";

/** The id at the end of the embed's address. */
export const embeddedId = () => decodeURIComponent(location.pathname.split("/").at(-1) ?? "");

/**
 * Reads the game or the study, and its house. Both have nearly always come with the page.
 * @template {{house_id: string}} T
 * @param {() => Promise<T>} read
 * @param {(thing: T, house: House) => unknown} onLoad
 */
export function loadWithHouse(read, onLoad) {
  const readBoth = async () => {
    const thing = await read();
    return { thing, house: await getHouse(thing.house_id) };
  };
  load("embed", readBoth, ({ thing, house }) => onLoad(thing, house));
}

/** What is shown until `loadWithHouse` has succeeded. */
export const loadingView = () => h("p", { class: "message" }, errorText("embed") || t("loading"));

const OPEN_SHAPE = "M9 2h5v5h-1.6V4.7L7.6 9.5 6.5 8.4l4.8-4.8H9zM2 4h5v1.6H3.6v6.8h6.8V9H12v5H2z";

/**
 * @param {() => number} currentPly
 * @param {(ply: number) => void} stepTo It may be given a ply beyond either end.
 */
export function listenForSteps(currentPly, stepTo) {
  addEventListener("keydown", (event) => {
    const ply = plyForKey(event.key, currentPly());
    if (ply === undefined || isTyping(event)) return;
    // Otherwise the key would scroll the page round the frame.
    event.preventDefault();
    stepTo(ply);
  });
}

/**
 * The step buttons, the move's number, and the link to the site.
 * @param {{ply: number, length: number, stepTo: (ply: number) => void, path: string}} bar
 */
export function controls({ ply, length, stepTo, path }) {
  const buttons = stepButtons(ply, length, stepTo);
  const label = `${t("embed-open")}: ${context.name}`;
  return h(
    "div",
    { class: "controls" },
    buttons,
    h("span", { class: "count soft" }, `${ply}/${length}`),
    h(
      "a",
      { class: "button quiet", href: url(path), target: "_blank", rel: "noopener", title: label },
      h("span", { class: "label" }, t("embed-open")),
      icon(OPEN_SHAPE),
    ),
  );
}
