// The top of the home page: how to win for a newcomer, and the ways to start a game for everybody.

import { emblem } from "../board/figures.js";
import { howToWin } from "../board/how-to-win.js";
import { classPath } from "../classes/rows.js";
import { context, isPupil, url } from "../core/context.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { playComputer, playPerson } from "../lobby/setup.js";
import { othersWaiting, waitingList } from "../lobby/waiting-list.js";
import { button, icon, linkButton } from "../parts/buttons.js";
import { face } from "../parts/faces.js";
import { ROLES } from "../roles.js";
import { organiseAndJoinLinks } from "../tournament/list.js";

const PLAY = "M3 1.2 14.5 8 3 14.8z";
const TABLET =
  "M2 2h12a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H2a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zm-.5 1.5v9h13v-9zM5 6a2 2 0 1 1 0 4 2 2 0 0 1 0-4zm6 0a2 2 0 1 1 0 4 2 2 0 0 1 0-4z";

/** The site's name, and its host's welcome. */
export const siteTitle = () => [
  h("h1", { dir: "auto" }, context.name),
  context.welcome && h("p", { class: "lead", dir: "auto" }, context.welcome),
];

/** @param {Role} role */
const wayToWin = (role) =>
  h(
    "figure",
    { class: role },
    howToWin(role),
    h("figcaption", {}, h("strong", {}, t("home-wins", { role })), " ", t("home-wins-when", { role })),
  );

/** How each side wins, and one button that leads straight to the journey's first board. */
export const hero = () =>
  h(
    "section",
    { class: "hero" },
    h("div", { class: "hero-words" }, siteTitle(), h("p", { class: "lead" }, t("tagline"))),
    h("div", { class: "ways-to-win" }, ROLES.map(wayToWin)),
    h("a", { class: "button primary start", href: url("/learn/next") }, icon(PLAY), t("home-start")),
  );

/**
 * What is in one of the large buttons.
 * @param {View} picture
 * @param {string} key
 * @param {string} note
 */
const tile = (picture, key, note) => [
  h("span", { class: "way-picture" }, picture),
  h("span", {}, h("strong", {}, t(key)), h("small", { class: "soft" }, note)),
];

/** @param {number} waiting @param {number} online */
function personNote(waiting, online) {
  if (waiting) return t("home-waiting", { count: waiting });
  // The reader may be the one who is online.
  return online > 1 ? t("count-online", { count: online }) : t("home-person-note");
}

/**
 * The large buttons, and under them whoever is waiting for an opponent.
 * @param {object} site
 * @param {number} site.online
 * @param {Schemas["ClassSummary"][]} site.classes
 */
export const waysToPlay = ({ online, classes }) => [
  h(
    "div",
    { class: "ways" },
    button("setup-computer", playComputer, {
      label: t("setup-computer"),
      words: tile(face(4), "setup-computer", t("home-computer-note")),
    }),
    button("setup-person", playPerson, {
      style: othersWaiting() ? "awaited" : "",
      label: t("setup-person"),
      words: tile(ROLES.map(emblem), "setup-person", personNote(othersWaiting(), online)),
    }),
    h("a", { class: "button", href: url("/local") }, tile(icon(TABLET), "page-local", t("home-local-note"))),
  ),
  waitingList(),
  h(
    "div",
    { class: "row other-ways" },
    isPupil() && classes[0] && linkButton("class-play-classmate", classPath(classes[0].id)),
    organiseAndJoinLinks(),
    linkButton("page-houses", "/houses"),
    context.me && linkButton("home-history", "/games"),
  ),
];
