// The analysis board on the screen, at a desk or on a projector.

import { url } from "../core/context.js";
import { h } from "../core/view.js";
import { endingText, t } from "../core/words.js";
import { embedButton } from "../embed/code.js";
import { headline } from "../game/callout.js";
import { clockAfter, seats } from "../game/seat.js";
import { button } from "../parts/buttons.js";
import { gameTermsText } from "../parts/games.js";
import { reportButton } from "../parts/report.js";
import { boardOptions, callout, stage } from "../parts/stage.js";
import { moveList } from "../replay/move-list.js";
import { toolbar } from "../replay/moves.js";
import { positionActions } from "../replay/position-actions.js";
import { lastVerdict, reviewPanel } from "../replay/review-panel.js";
import { forkPly, isFromGame, knownAboutShown } from "../replay/state.js";
import { backToGameButton, replayBoard, studyCallout } from "../replay/study.js";
import { moverOf } from "../roles.js";
import { downloadButtons } from "./downloads.js";
import { colourButtons, drawButton, drawingProps, eraseButton, notebook, writeComment } from "./notes.js";
import { playedOf, shownLine, shownNotes } from "./state.js";
import { ownStudy, saveButton, studyPanel } from "./study-panel.js";
import { verdictList } from "./verdicts.js";

/** @typedef {import("./state.js").Desk} Desk */
/** @typedef {import("./state.js").DeskStore["send"]} Send */
/** @typedef {import("../replay/effects.js").Played} Played */

/** @param {Played} played */
const verdictSwitch = ({ replay, send }) =>
  button("verdicts", () => send({ type: "verdicts", on: !replay.verdicts }), { pressed: replay.verdicts });

/**
 * What the callout says of the position on show, but for its comment.
 * @param {Desk} desk
 * @param {Played} played
 * @returns {Parameters<typeof callout>[0]}
 */
function positionWords({ source: { game } }, played) {
  const { moves, replay } = played;
  const studied = { title: "", ...studyCallout(played) };
  if (!game || replay.retry || !isFromGame(replay, moves) || replay.ply !== moves.length) return studied;
  if (!game.result) return { ...studied, text: t("record-unfinished") };
  const text = [endingText(game.result), replay.verdicts && ` ${lastVerdict(played)}`];
  return { title: headline(game), text, role: game.result.winner, inReview: true };
}

/** @param {Desk} desk @param {Played} played @param {Send} send */
function deskCallout(desk, played, send) {
  const words = positionWords(desk, played);
  // "Try again" has slots of its own.
  if (words.slots) return callout(words);
  if (desk.drawing) {
    const slots = [colourButtons(desk, send), eraseButton(desk, send), drawButton(desk, send)];
    return callout({ title: t("draw-title"), text: t("draw-note"), inReview: true, slots });
  }
  const comment = shownNotes(desk).comment.trim();
  return callout({
    ...words,
    text: comment ? h("span", { class: "comment", dir: "auto" }, comment) : words.text,
    slots: [verdictSwitch(played), button("comment", writeComment), drawButton(desk, send)],
  });
}

/** @param {Desk} desk @param {Send} send */
function projectorView(desk, send) {
  const played = playedOf(desk, send);
  const role = moverOf(shownLine(desk).length);
  const words = positionWords(desk, played);
  const isOver = !!knownAboutShown(desk.replay, played.moves).position?.result;
  return h(
    "div",
    { class: "projector" },
    h("div", { class: "plan" }, replayBoard(played, {}, drawingProps(desk, send))),
    h(
      "div",
      { class: "row" },
      h("h1", { class: "status" }, desk.replay.verdicts || isOver ? words.title : t("to-move", { role })),
      desk.drawing && colourButtons(desk, send),
      toolbar(played),
      drawButton(desk, send),
      verdictSwitch(played),
      button("projector-leave", () => send({ type: "projector", on: false })),
    ),
  );
}

/** @param {Desk} desk */
function smallPrint(desk) {
  const { house, game, gameId, study } = desk.source;
  const isOwn = !!ownStudy(desk.source);
  const terms = game ? gameTermsText(game) : house.name;
  return h(
    "div",
    { class: "row about soft" },
    house.id ? h("a", { href: url(`/houses/${house.id}`) }, terms) : h("span", {}, terms),
    h("a", { href: url("/studies") }, t("my-studies")),
    isOwn && saveButton(desk, "study-copy", "link"),
    study && embedButton(`/studies/${study.id}`, [study.author]),
    game && gameId && embedButton(`/games/${gameId}`, Object.values(game.players)),
    study && !isOwn && !study.hidden && reportButton("study", study.id, study.title, "link"),
  );
}

/** @param {Desk} desk @param {Send} send */
export function deskView(desk, send) {
  if (desk.projector) return projectorView(desk, send);
  const { source, replay } = desk;
  const { game, gameId, study } = source;
  const played = playedOf(desk, send);
  const lastGamePly = Math.min(shownLine(desk).length, forkPly(replay, played.moves));
  const project = () => send({ type: "projector", on: true });
  return [
    stage({
      board: replayBoard(played, {}, drawingProps(desk, send)),
      seats:
        game &&
        seats({ ...game, turn: null }, played, "gangster", (role) => clockAfter(game, role, lastGamePly)),
      desk: [deskCallout(desk, played, send), toolbar(played, game && backToGameButton(played))],
      more: [
        studyPanel(desk, send),
        source.about?.(),
        moveList(played),
        notebook(desk, send),
        verdictList(played),
        h(
          "div",
          { class: "stack tight" },
          positionActions(played, { gameId, studyId: study?.id }),
          h("div", { class: "row equal" }, button("projector", project), downloadButtons(desk, played)),
        ),
        source.readReview && replay.verdicts && reviewPanel(played),
        boardOptions(),
        h("p", { class: "about soft keys" }, t("analysis-keys")),
        smallPrint(desk),
      ],
    }),
    source.below,
  ];
}
