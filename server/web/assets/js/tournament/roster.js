// Who is not in a tournament's table: a class's pupils who have not entered, and those who were removed.

import { load } from "../core/actions.js";
import { liveAnswer } from "../core/live.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { section } from "../parts/sections.js";
import { steadyList } from "../parts/steady.js";
import { changeEntrant, enterPupils, getTournament } from "./api.js";
import { MOST_ROWS } from "./state.js";
import { refreshWatched } from "./watch.js";

/**
 * @typedef {object} Roster
 * @property {Tournament} tournament
 * @property {boolean} organiser
 * @property {Schemas["Class"] | null} schoolClass The tournament's class, for its teachers.
 * @property {Player[]} removed Those who were removed before they had played.
 * @property {import("../parts/steady.js").SteadyRow<Pupil>[]} outside The pupils who could be entered.
 */
/** @typedef {Schemas["ClassPupil"] & {id: string}} Pupil */

/**
 * Keeps the roster up to date for an organiser.
 * @template {Roster} S
 * @template E
 * @param {import("../core/store.js").Store<S, E>} store
 * @param {(changes: Partial<Roster>) => void} set
 */
export function followRoster(store, set) {
  const { id, class_id } = store.state.tournament;
  if (class_id && store.state.organiser) {
    liveAnswer("class", "GET /classes/{id}", { path: { id: class_id } }, (schoolClass) =>
      set({ schoolClass }),
    ).refresh();
  }
  store.watch((before) => {
    const { tournament, organiser, schoolClass, removed, outside } = store.state;
    const isSame =
      tournament === before.tournament && schoolClass === before.schoolClass && removed === before.removed;
    if (schoolClass && !isSame) set({ outside: steadyList(outside, pupilsOutside(store.state)) });
    // The socket does not tell who has been removed, but each removal takes a row from the table.
    if (!organiser || (before.organiser && tournament.players === before.tournament.players)) return;
    load(
      "removed",
      () => getTournament(id, { limit: 1 }),
      ({ removed = [] }) => set({ removed }),
    );
  });
}

/**
 * The pupils who could still be entered. It takes the whole table to tell.
 * @param {Roster} roster
 */
function pupilsOutside({ tournament, schoolClass, removed }) {
  const { status, standings, players, offset } = tournament;
  const isWholeTable = !offset && standings.length >= Math.min(players, MOST_ROWS);
  if (!schoolClass || status === "finished" || !isWholeTable) return [];
  const known = new Set([...standings.map(({ player }) => player), ...removed].map(({ id }) => id));
  return schoolClass.pupils
    .map((pupil) => ({ ...pupil, id: pupil.player.id }))
    .filter(({ id }) => !known.has(id));
}

const isHere = (/** @type {Pupil} */ pupil) => pupil.online || pupil.has_come;

/** @param {Tournament} tournament @param {Pupil[]} pupils */
const enter = ({ id }, pupils) =>
  enterPupils(
    id,
    pupils.map((pupil) => pupil.id),
  ).then(refreshWatched);

/**
 * Enters everybody who is here. On paper no device shows who that is, so it enters the whole class.
 * @param {Roster} roster
 */
export function enterAllButton({ tournament, schoolClass, outside }) {
  const waiting = outside.filter(({ gone }) => !gone).map(({ item }) => item);
  const pupils = tournament.on_paper ? waiting : waiting.filter(isHere);
  const key = tournament.on_paper ? "enter-whole-class" : "enter-all-here";
  const options = { words: t(key, { count: pupils.length }), off: !pupils.length };
  return schoolClass && button(key, () => enter(tournament, pupils), options);
}

/** @param {Roster} roster */
export function classSection(roster) {
  const { tournament, outside } = roster;
  const pupilButton = (/** @type {Pupil} */ pupil) =>
    button("enter-pupil", () => enter(tournament, [pupil]), {
      words: [h("bdi", {}, pupil.name), isHere(pupil) && h("small", { class: "tag" }, t("pupil-is-here"))],
      name: `enter ${pupil.id}`,
    });
  const places = outside.map(({ item, gone }) =>
    h("li", { key: item.id, class: gone && "left-place" }, pupilButton(item)),
  );
  return (
    outside.length > 0 &&
    section(
      "not-entered",
      h("div", { class: "row" }, enterAllButton(roster), h("span", { class: "soft" }, t("not-entered-hint"))),
      h("ul", { class: "roster" }, places),
    )
  );
}

/** @param {Roster} roster */
export const removedRows = ({ tournament: { id }, removed }) =>
  removed.map((player) =>
    h(
      "div",
      { key: player.id, class: "row" },
      h("bdi", {}, playerName(player)),
      h("span", { class: "tag" }, t("entrant-removed")),
      button("bring-back", () => changeEntrant(id, player.id, { state: "active" }).then(refreshWatched), {
        style: "link",
        name: `bring-back ${player.id}`,
      }),
    ),
  );
