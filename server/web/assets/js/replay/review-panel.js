// What a review says beside the board: who was winning when, and each player's notes and summary.

import { emblem } from "../board/figures.js";
import { errorText, isPending } from "../core/actions.js";
import { classes, h } from "../core/view.js";
import { spaceName, t } from "../core/words.js";
import { button, loadStatus } from "../parts/buttons.js";
import { bringIntoView } from "../parts/stage.js";
import { moverOf, otherRole, ROLES } from "../roles.js";
import { causeLine, causePly, isFromGame, shownMoves } from "./state.js";

/** @typedef {import("./effects.js").Played} Played */
/** @typedef {Schemas["Note"]} Note */

/** What a summary counts, in the order in which it says them. */
const COUNTS = /** @type {const} */ ([
  "mistakes",
  "only_moves",
  "traps",
  "best_tries",
  "missed_traps",
  "gave_up",
]);

/** How many moves of a line are named after the winning reply. */
const NAMED_MOVES = 8;

/**
 * The reply that wins, and how play goes on from there.
 * @param {Schemas["Cause"]} cause
 */
function winningReplyText({ loser, line: [wall, ...rest], estimate }) {
  const reply = t(`cause-winning_reply${estimate ? "-estimate" : ""}`, { role: otherRole(loser), wall });
  if (!rest.length) return reply;
  const walls = rest.slice(0, NAMED_MOVES).join(", ");
  return `${reply} ${t(rest.length > NAMED_MOVES ? "cause-line-start" : "cause-line", { walls })}`;
}

/**
 * Why a move loses, in words.
 * @param {House} house
 * @param {Schemas["Cause"]} cause
 */
export function causeText(house, cause) {
  const { kind, loser, line, spaces } = cause;
  if (kind === "winning_reply") return winningReplyText(cause);
  const lead = line.length && t("cause-lead", { count: line.length, role: otherRole(loser), wall: line[0] });
  const names = spaces.map((space) => spaceName(house, space)).join(", ");
  const where = spaces[0] === "outside" ? "outside" : "room";
  return [lead, t(`cause-${kind}`, { role: loser, spaces: names, where })].filter(Boolean).join(" ");
}

/**
 * @param {Played} played
 * @param {Review} review
 * @param {Note} note
 */
function noteText({ moves }, review, { ply, role, mark }) {
  const wall = moves[ply - 1];
  const isEstimate = review.mistakes.some((mistake) => mistake.ply === ply && !mistake.exact);
  const replies = review.tries[ply - 1].find((each) => each.wall === wall);
  return t(isEstimate ? "note-mistake-estimate" : `note-${mark}`, { ...replies, ply, role, wall });
}

/**
 * Who was winning when a game ended early, such as by resignation, or "".
 * @param {Played} played
 */
export function lastVerdict({ replay }) {
  const last = replay.review?.positions.at(-1);
  return last?.moves.length ? t(last.exact ? "last-winning" : "last-estimate", { role: last.winner }) : "";
}

/**
 * Leads from the result to the review, which is below the first screen.
 * @param {Played} played
 */
export const reviewButton = ({ over, replay }) =>
  over && replay.review && button("to-review", () => bringIntoView(".review"), { sudden: true });

/**
 * A link that shows a position, and scrolls the board back into sight.
 * @param {Played} played
 * @param {string} key
 * @param {number[]} line
 */
function positionLink({ send }, key, line, ply = line.length) {
  const show = () => {
    send({ type: "show", line, ply });
    bringIntoView(".plan");
  };
  return button(key, show, { style: "link" });
}

/** @param {Played} played @param {Note} note */
function retry({ send }, { ply }) {
  send({ type: "retry", ply });
  bringIntoView(".callout");
  bringIntoView(".plan");
}

/**
 * A bar for each position, above the line if the Gangster is winning and below it if the Sheriff is.
 * @param {Played} played
 * @param {Review} review
 */
function winnerStrip({ moves, opening = 0, replay, send }, review) {
  const current = isFromGame(replay, moves) ? shownMoves(replay, moves).length : -1;
  const cells = review.positions.map(({ winner, exact }, ply) =>
    h("span", {
      class: classes(winner, !exact && "estimate", ply < opening && "dealt", ply === current && "current"),
      title: `${ply}: ${t(exact ? "winning" : "winning-estimate", { role: winner })}`,
      onclick: () => send({ type: "try", line: moves, ply }),
    }),
  );
  return h("div", { class: "strip", role: "img", "aria-label": t("strip-label") }, cells);
}

/**
 * @param {Played} played
 * @param {Review} review
 * @param {Note} note
 */
function noteItem(played, review, note) {
  const { house, moves } = played;
  const { ply, better, cause } = note;
  const best = review.mistakes.find((mistake) => mistake.ply === ply)?.better ?? better.slice(0, 1);
  return h(
    "li",
    { class: note.mark },
    noteText(played, review, note),
    cause && ` ${causeText(house, cause)}`,
    h(
      "div",
      { class: "row" },
      positionLink(played, cause ? "show-why" : "show-move", causeLine(note, moves), causePly(note)),
      better.length > 0 &&
        positionLink(played, "show-better", [...moves.slice(0, ply - 1), ...best], ply - 1),
    ),
  );
}

/**
 * A player's counts of mistakes, traps and so on. If some of their moves are only estimated, the words say
 * so.
 * @param {Review} review
 * @param {Role} role
 */
function summaryText({ positions, summary: summaries }, role) {
  const summary = summaries[role];
  const proved = positions.slice(1).map((after, ply) => after.exact && positions[ply].exact);
  const own = proved.filter((_, ply) => moverOf(ply) === role);
  const estimated = own.slice(own.length - summary.moves).filter((isProved) => !isProved).length;
  const key = (/** @type {string} */ what) =>
    `summary-${what}${estimated && ["winning", "mistakes"].includes(what) ? "-estimate" : ""}`;
  const counts = COUNTS.filter((what) => summary[what] || what === "mistakes").map((what) =>
    t(key(what), { count: summary[what], sprung: summary.traps_sprung }),
  );
  const caveat = estimated ? [t("summary-estimated", { count: estimated, moves: summary.moves })] : [];
  return [t(key("winning"), summary), ...counts, ...caveat].join(" ");
}

/**
 * @param {Played} played
 * @param {Review} review
 * @param {Role} role
 */
function playerSection(played, review, role) {
  const notes = review.notes.filter((note) => note.role === role);
  const first = notes.find((note) => note.better.length);
  return h(
    "section",
    { class: "notes stack tight", "aria-label": t(`role-${role}`) },
    h(
      "div",
      { class: "row" },
      h("strong", {}, emblem(role), " ", t(`role-${role}`)),
      first && button("retry", () => retry(played, first)),
    ),
    h("p", { class: "soft" }, summaryText(review, role)),
    notes.length > 0 &&
      h(
        "ul",
        {},
        notes.map((note) => noteItem(played, review, note)),
      ),
  );
}

/**
 * The whole review, or the status of the load named "review" until it has come.
 * @param {Played} played
 */
export function reviewPanel(played) {
  const { moves, over, replay } = played;
  const { review } = replay;
  if (!over) return false;
  const verdict = lastVerdict(played);
  return h(
    "div",
    { class: "review stack tight" },
    review && winnerStrip(played, review),
    review?.proving && loadStatus("review", "proving"),
    verdict && h("p", {}, verdict, " ", positionLink(played, "study-last", moves)),
    review && ROLES.map((role) => playerSection(played, review, role)),
    !review && (isPending("review") || errorText("review")) && loadStatus("review", "reviewing"),
    h("p", { class: "soft" }, t("step-hint")),
  );
}
