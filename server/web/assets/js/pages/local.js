// Two people at one device. The moves are kept in the address, so a reload loses none.

import { codeOf, getHouse, getPosition } from "../api.js";
import { query, url } from "../context.js";
import { el, fill, set } from "../dom.js";
import { Replay } from "../game/replay.js";
import { play, soundSwitch } from "../game/sounds.js";
import { moveText } from "../game/stepper.js";
import { stage } from "../game/table.js";
import { announce, show } from "../page.js";
import { button, field, select } from "../parts/forms.js";
import { houseOptions, knownHouses } from "../parts/setup.js";
import { endingText, t } from "../words.js";

const house = await getHouse(query.get("house") ?? "cottage");
const status = el("h1", { class: "status" });
/** @type {number[]} */
let moves = [];

/** @param {number[]} next */
async function setMoves(next) {
  const { turn, legal, surrenders, result } = await getPosition(house, next);
  if (next.length > moves.length) play(result ? "won" : turn === "gangster" ? "sheriff" : "gangster");
  moves = next;
  history.replaceState(null, "", url(`/local?house=${house.id}${moves.length ? `&moves=${moves}` : ""}`));
  replay.step(Infinity);
  replay.show({ moves, over: result !== null, live: { legal, surrenders } });
  fill(
    set(status, { class: `status ${result?.winner ?? turn}${result ? " over" : ""}` }),
    result ? endingText(result) : t("to-move", { role: turn }),
  );
  announce(`${moveText(house, moves)} ${status.textContent}`);
  undo.disabled = !moves.length;
}

const replay = new Replay(house, { onCross: (wall) => setMoves([...moves, wall]) });
const undo = button("undo", () => setMoves(moves.slice(0, -1)));
const houses = select("house", houseOptions((await knownHouses(house)).values()), house.id);
houses.addEventListener("change", () => location.assign(url(`/local?house=${houses.value}`)));
const actions = el(
  "div",
  { class: "row" },
  undo,
  button("new-game", () => setMoves([])),
  soundSwitch(),
);
show(
  stage(replay.board.element, [
    status,
    actions,
    replay.stepper.element,
    replay.reviewElement,
    field("house", houses),
  ]),
);

await setMoves(query.get("moves")?.split(",").map(Number) ?? []).catch(async (error) => {
  if (codeOf(error) !== "offline") await setMoves([]);
  throw error;
});
