// The projector's first scene: how to join, and who has joined.

import { url } from "../core/context.js";
import { classes, h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { tournamentPath } from "../tournament/api.js";
import { codeText } from "../tournament/words.js";
import { fittedGridProps } from "./fit.js";

/** Room is kept for this many names, so that the first few are not huge. */
const LEAST_PLACES = 16;
/** A name's width over its height. */
const NAME_SHAPE = 6.5;

/**
 * An address as people type it.
 * @param {string} address
 */
export const withoutScheme = (address) => address.replace(/^https?:\/\//, "");

/** @param {import("./state.js").ScreenState} state */
function invitation({ tournament: { id, code, can_enter, locked }, address }) {
  // The server ignores this query. It makes the browser fetch the picture again when the address changes.
  const qr = url(`${tournamentPath(id, "qr.svg")}?${new URLSearchParams({ of: address.join })}`);
  const shown = withoutScheme(address.join);
  return h(
    "section",
    { class: classes("way-in", !can_enter && "closed") },
    address.local_only &&
      h(
        "p",
        { class: "warning" },
        `${t("only-this-computer")} ${t("projector-listen")} `,
        h("code", { translate: "no" }, `--listen 0.0.0.0:${location.port || 80}`),
      ),
    h("p", {}, t("projector-open")),
    h("strong", { class: "way-address", translate: "no", style: `--letters: ${shown.length}` }, shown),
    h(
      "p",
      {},
      can_enter ? t("projector-code") : h("b", {}, t(locked ? "projector-locked" : "projector-closed")),
    ),
    h("strong", { class: "way-code", translate: "no" }, codeText(code)),
    h("div", { class: "way-qr" }, h("img", { src: qr, alt: t("qr-code") })),
  );
}

/** @param {import("./state.js").ScreenState} state @param {View} controls */
export function entryScene(state, controls) {
  const { standings, players } = state.tournament;
  const names = standings.map(({ player, state }) =>
    h(
      "li",
      { key: player.id, class: classes(state !== "active" && "soft") },
      h("bdi", {}, playerName(player)),
    ),
  );
  return h(
    "div",
    { class: "entry-scene" },
    invitation(state),
    h(
      "section",
      { class: "arrivals" },
      h(
        "h2",
        { "aria-live": "polite" },
        t(players ? "count-players" : "projector-nobody", { count: players }),
      ),
      h("ul", fittedGridProps("names", Math.max(LEAST_PLACES, names.length), NAME_SHAPE), names),
      players > names.length && h("p", {}, t("results-more", { count: players - names.length })),
      controls,
    ),
  );
}
