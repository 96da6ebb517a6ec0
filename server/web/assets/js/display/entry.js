// The display's first scene: how to join, and who has joined.

import { withQuery } from "../core/api.js";
import { url } from "../core/context.js";
import { classes, h } from "../core/view.js";
import { t } from "../core/words.js";
import { tournamentPath } from "../tournament/api.js";
import { fittedName } from "../tournament/names.js";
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

/**
 * The code that lets people in, and the path of its QR code. A class has one only while its teacher has opened
 * it.
 * @param {import("./state.js").DisplayState} state
 */
export function wayIn({ tournament, schoolClass, now, heardAt }) {
  if (!tournament.class_id) return { code: tournament.code, qr: tournamentPath(tournament.id, "qr.svg") };
  const serverTime = Date.parse(tournament.now) + now - heardAt;
  const isOpen = schoolClass?.open_until && Date.parse(schoolClass.open_until) > serverTime;
  return isOpen && schoolClass.code
    ? { code: schoolClass.code, qr: `/classes/${schoolClass.id}/qr.svg` }
    : null;
}

/** @param {import("./state.js").DisplayState} state */
function invitation(state) {
  const { tournament, address, organiser } = state;
  const { class_id, can_enter, locked } = tournament;
  const way = wayIn(state);
  // The server ignores this query. It makes the browser fetch the picture again when the address changes, or
  // a class is opened anew.
  const qr = way && url(withQuery(way.qr, { of: address.join, until: state.schoolClass?.open_until }));
  const nextStep = way ? "display-code" : "display-card";
  const shown = withoutScheme(address.join);
  return h(
    "section",
    { class: classes("way-in", !can_enter && "closed") },
    address.local_only &&
      h(
        "p",
        { class: "warning" },
        `${t("only-this-computer")} ${t("display-listen")} `,
        h("code", { translate: "no" }, `--listen 0.0.0.0:${location.port || 80}`),
      ),
    h("p", {}, t(way ? "display-open" : "display-open-address")),
    h("strong", { class: "way-address", translate: "no", style: `--letters: ${shown.length}` }, shown),
    h("p", {}, can_enter ? t(nextStep) : h("b", {}, t(locked ? "display-locked" : "display-closed"))),
    way && [
      h(
        "strong",
        { class: "way-code", translate: "no", style: `--letters: ${way.code.length}` },
        codeText(way.code),
      ),
      h("div", { class: "way-qr" }, h("img", { src: qr, alt: t("qr-code") })),
    ],
    class_id && can_enter && h("p", { class: "way-last" }, t("display-class-then", { with_code: !!way })),
    class_id &&
      organiser &&
      !way &&
      h("p", { class: "way-last" }, h("a", { href: url(`/classes/${class_id}`) }, t("display-open-class"))),
  );
}

/** @param {import("./state.js").DisplayState} state @param {View} controls */
export function entryScene(state, controls) {
  const { standings, players } = state.tournament;
  const names = standings.map(({ player, state }) =>
    h("li", { key: player.id, class: classes(state !== "active" && "soft") }, fittedName(player)),
  );
  return h(
    "div",
    { class: "entry-scene" },
    invitation(state),
    h(
      "section",
      { class: "arrivals" },
      h("h2", { "aria-live": "polite" }, t(players ? "count-players" : "display-nobody", { count: players })),
      h("ul", fittedGridProps("names", Math.max(LEAST_PLACES, names.length), NAME_SHAPE), names),
      players > names.length && h("p", {}, t("results-more", { count: players - names.length })),
      controls,
    ),
  );
}
