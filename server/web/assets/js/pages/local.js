// Two people at one device. The moves are kept in the address, so a reload loses none.

import { act, errorText, load } from "../core/actions.js";
import { go, setAddress } from "../core/address.js";
import { call, getHouse, getPosition, refusalCode, withQuery } from "../core/api.js";
import { addressQuery, openingInAddress, wallsInAddress } from "../core/context.js";
import { announce, notify } from "../core/notices.js";
import { Store } from "../core/store.js";
import { h } from "../core/view.js";
import { endingText, t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { stayOnPageWhile } from "../inbox/store.js";
import { button } from "../parts/buttons.js";
import { confirm } from "../parts/dialog.js";
import { select } from "../parts/forms.js";
import { getHouseChoices, houseOptions } from "../parts/houses.js";
import { playEnding, playSound } from "../parts/sounds.js";
import { boardOptions, callout, stage } from "../parts/stage.js";
import { runReplay } from "../replay/effects.js";
import { moveList } from "../replay/move-list.js";
import { moveText, toolbar } from "../replay/moves.js";
import { LATEST } from "../replay/state.js";
import { backButton, replayBoard, studyCallout } from "../replay/study.js";
import { moverOf } from "../roles.js";
import { update, wallsToCross } from "../solo/local.js";

/** @typedef {import("../solo/local.js").Local} Local */

const house = await mustLoad(() => getHouse(addressQuery().get("house") ?? "cottage"));

/** @param {number[]} moves @returns {Promise<Local>} */
const getStart = async (moves) => ({
  house,
  moves,
  opening: Math.min(openingInAddress(), moves.length),
  position: await mustLoad(() => getPosition(house, moves)),
  replay: LATEST,
});

const [start, houses] = await Promise.all([
  getStart(wallsInAddress("moves")).catch((error) => {
    if (refusalCode(error)) notify(error.message);
    return getStart([]);
  }),
  mustLoad(() => getHouseChoices(house)),
]);
const store = new Store(start, update);
const hasBegun = () => store.state.moves.length > store.state.opening;
const { send } = store;
stayOnPageWhile(() => hasBegun() && !store.state.position?.result);

/** @param {Local} state */
const playedOf = ({ moves, opening, position, replay }) => ({
  house,
  moves,
  opening,
  result: position?.result,
  // A finished game is studied on the analysis board.
  over: false,
  replay,
  send,
});

/** Asks before a game in progress is replaced, since it is stored nowhere but in this page's address. */
const confirmNewGame = async () => !hasBegun() || confirm(t("new-game-question"), t("new-game"));

async function dealHeadStart() {
  if (!(await confirmNewGame())) return;
  const { moves = [] } = await call("POST /houses/{id}/deal", { path: { id: house.id } });
  send({ type: "open", opening: moves });
}

const dropOpening = async () => (await confirmNewGame()) && send({ type: "open", opening: [] });

/** @param {Local} state */
function words({ moves, opening, position }) {
  const { result } = position ?? {};
  if (result) {
    return {
      title: t("winner", { role: result.winner }),
      text: endingText(result),
      role: result.winner,
      over: true,
      // One of the two at this device has won.
      outcome: /** @type {const} */ ("won"),
    };
  }
  const role = moverOf(moves.length);
  return {
    title: t("to-move", { role }),
    text: errorText("position") || (moves.length < opening + 2 ? t("aim", { role }) : moveText(house, moves)),
    role,
  };
}

store.show((state) => {
  const played = playedOf(state);
  const { opening } = state;
  const restart = async () => (await confirmNewGame()) && send({ type: "restart" });
  const moveHouse = (/** @type {string} */ id) =>
    act("house", async () => (await confirmNewGame()) && go(`/local?house=${id}`));
  const onCross = (/** @type {number} */ wall) => send({ type: "cross", wall });
  const slots = [
    played.result && button("play-again", restart, { style: "primary", sudden: true }),
    played.result && button("to-review", () => go(`/analysis${location.search}`), { sudden: true }),
    backButton(played),
  ];
  return stage({
    board: replayBoard(played, { ...wallsToCross(state), onCross }),
    desk: [
      callout({ ...(studyCallout(played) ?? words(state)), slots }),
      toolbar(
        played,
        button("undo", () => send({ type: "undo" }), { off: !hasBegun() }),
        button("new-game", restart, { off: !hasBegun() }),
      ),
    ],
    more: [
      select("house", houseOptions(houses), house.id, moveHouse),
      h(
        "div",
        { class: "row" },
        button("deal", dealHeadStart),
        button("drop-opening", dropOpening, { off: !opening }),
      ),
      moveList(played),
      boardOptions(),
    ],
  });
});
runReplay(store, playedOf);
store.watch((before) => {
  const { moves, opening, position } = store.state;
  if (moves !== before.moves) {
    const line = (moves.length ? `&moves=${moves}` : "") + (opening ? `&opening=${opening}` : "");
    setAddress(withQuery("/local", { house: house.id }) + line);
    if (moves.length > before.moves.length && hasBegun()) playSound(moverOf(before.moves.length));
    const isPlayable = wallsToCross(store.state).legal.length > 0;
    announce(`${moveText(house, moves)} ${isPlayable ? words(store.state).title : ""}`);
    load(
      "position",
      () => getPosition(house, moves),
      (position) => send({ type: "position", moves, position }),
    );
  } else if (position?.result && !before.position) {
    playEnding(position.result.reason, "won");
    announce(endingText(position.result));
  }
});
