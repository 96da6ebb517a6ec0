// The classic game step by step, and the classic strategies.

import { getHouse } from "../core/api.js";
import { announce } from "../core/notices.js";
import { Store } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { button, linkButton } from "../parts/buttons.js";
import { section } from "../parts/sections.js";
import { boardOptions, callout, stage } from "../parts/stage.js";
import { runReplay } from "../replay/effects.js";
import { moveList, toolbar } from "../replay/moves.js";
import { LATEST, shownMoves, stepTo, updateReplay } from "../replay/state.js";
import { backButton, replayBoard, studyCallout } from "../replay/study.js";

/** @typedef {import("../replay/state.js").Replay} Replay */

const MOVES = [1, 4, 8, 5, 13, 10, 11, 14, 6, 2, 9];
/** @type {Schemas["Outcome"]} */
const RESULT = { winner: "gangster", reason: "escaped" };

const house = await mustLoad(() => getHouse("five-rooms"));
/** @type {Store<Replay, import("../replay/state.js").ReplayEvent>} */
const store = new Store(stepTo(LATEST, 0, MOVES), (replay, event) => updateReplay(replay, event, MOVES));
const playedOf = (/** @type {Replay} */ replay) => ({
  house,
  moves: MOVES,
  result: RESULT,
  over: true,
  replay,
  send: store.send,
});
const comment = (/** @type {Replay} */ replay) =>
  t(replay.tried ? "classic-trying" : `classic-${shownMoves(replay, MOVES).length}`);
const strategy = (/** @type {string} */ name) =>
  section(`strategy-${name}`, h("p", {}, t(`strategy-${name}-text`)));

store.show((replay) => {
  const played = playedOf(replay);
  const ply = shownMoves(replay, MOVES).length;
  const forward = () => store.send({ type: "step", ply: ply + 1 });
  const slots = [
    button("next-move", forward, {
      style: "primary",
      repeats: true,
      off: replay.ply === null || !!replay.tried,
    }),
    replay.tried && backButton(played),
  ];
  const studied = replay.tried && studyCallout(played);
  return [
    stage({
      board: replayBoard(played, {}, !!replay.tried),
      desk: [
        callout({ title: t("page-classic"), text: comment(replay), ...studied, slots }),
        toolbar(played),
      ],
      more: [
        moveList(played),
        boardOptions(),
        linkButton("page-learn", "/learn"),
        linkButton("setup-computer", "/?play=computer&house=five-rooms"),
      ],
    }),
    h("div", { class: "columns below" }, ["one", "many", "watch", "depth", "odd"].map(strategy)),
  ];
});
runReplay(store, playedOf);
store.watch((before) => comment(before) !== comment(store.state) && announce(comment(store.state)));
