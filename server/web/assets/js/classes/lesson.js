// What a teacher does in a lesson: opening the class, seeing who has come, and starting a tournament.

import { go } from "../core/address.js";
import { call } from "../core/api.js";
import { url } from "../core/context.js";
import { notify } from "../core/notices.js";
import { classes, h } from "../core/view.js";
import { t } from "../core/words.js";
import { button, linkButton } from "../parts/buttons.js";
import { confirm } from "../parts/dialog.js";
import { section, softNote } from "../parts/sections.js";
import { tournamentPath } from "../tournament/api.js";
import { makeTournament, usualTerms } from "../tournament/making.js";
import { grouped } from "./following.js";
import { classPath } from "./rows.js";

/** @typedef {Schemas["Class"]} Class */
/** @typedef {(send: () => Promise<Class>) => Promise<Class>} Change */

const isHere = (/** @type {Schemas["ClassPupil"]} */ pupil) => pupil.online || pupil.has_come;

/** @param {Class} schoolClass */
export const attendanceText = ({ pupils }) =>
  t("class-here", { here: pupils.filter(isHere).length, size: pupils.length });

/**
 * Every pupil by name, with a mark on those who are here.
 * @param {Class} schoolClass
 * @param {(pupil: Schemas["ClassPupil"]) => string | false} pathOf The page that a name leads to, if any.
 */
export function register({ pupils }, pathOf) {
  const byName = [...pupils].sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const entry = (/** @type {Schemas["ClassPupil"]} */ pupil) => {
    const path = pathOf(pupil);
    const mark = h("span", { class: "unseen" }, t(isHere(pupil) ? "class-is-here" : "class-is-away"));
    const inside = [h("bdi", {}, pupil.name), " ", mark];
    return h(
      "li",
      { key: pupil.player.id, class: classes(isHere(pupil) && "here") },
      path ? h("a", { href: url(path) }, inside) : h("span", {}, inside),
    );
  };
  return h("ul", { class: "register" }, byName.map(entry));
}

/** @param {string} id @param {boolean} open @param {Change} change */
export const setOpen = (id, open, change) =>
  change(() => call("PATCH /classes/{id}", { path: { id }, body: { open } }));

/** @param {Class} schoolClass @param {Change} change */
export function lessonSection({ id, code, open_until }, change) {
  const signOutAll = async () => {
    if (!(await confirm(t("class-sign-out-question"), t("class-sign-out")))) return;
    await call("DELETE /classes/{id}/sessions", { path: { id } });
    await change(() => call("GET /classes/{id}", { path: { id } }));
    notify(t("class-signed-out"));
  };
  const signOutButton = button("class-sign-out", signOutAll);
  if (!open_until) {
    const open = button("class-open", () => setOpen(id, true, change), { style: "primary" });
    return section(
      "class-lesson",
      softNote("class-closed-note"),
      h("div", { class: "row" }, open, signOutButton),
    );
  }
  const time = new Date(open_until).toLocaleTimeString(document.documentElement.lang, { timeStyle: "short" });
  return section(
    "class-lesson",
    h("p", {}, h("span", { class: "digits" }, grouped(code))),
    h("p", { class: "soft" }, t("class-open-note", { time })),
    h(
      "div",
      { class: "row" },
      linkButton("class-show-code", classPath(id, "/lesson"), "primary"),
      button("class-close", () => setOpen(id, false, change)),
      signOutButton,
    ),
  );
}

/**
 * Makes a tournament on the usual terms, and enters everybody who is here.
 * @param {Class} schoolClass
 */
export async function runTournament({ id: class_id, pupils }) {
  const id = await makeTournament({ ...usualTerms(), class_id });
  const player_ids = pupils.filter(isHere).map((pupil) => pupil.player.id);
  // If this fails, the tournament's page offers it again.
  await call("POST /tournaments/{id}/entrants", { path: { id }, body: { player_ids } }).catch(() => {});
  await go(tournamentPath(id));
}
