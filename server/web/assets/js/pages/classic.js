// The classic game step by step, and the classic strategies.

import { getHouse } from "../api.js";
import { el, fill } from "../dom.js";
import { Replay } from "../game/replay.js";
import { stage } from "../game/table.js";
import { show } from "../page.js";
import { button, linkButton } from "../parts/forms.js";
import { section } from "../parts/lists.js";
import { t } from "../words.js";

const MOVES = [1, 4, 8, 5, 13, 10, 11, 14, 6, 2, 9];
const comment = el("p", { class: "comment", role: "status" });

function onStep() {
  fill(comment, replay.isTrying ? t("classic-trying") : t(`classic-${replay.shown.length}`));
  forward.disabled = replay.ply === null;
}

const replay = new Replay(await getHouse("five-rooms"), { onStep });
const forward = button("next-move", () => replay.step(replay.shown.length + 1), "primary");
replay.show({ moves: MOVES, over: true });
replay.step(0);
const strategy = (/** @type {string} */ name) =>
  section(`strategy-${name}`, el("p", {}, t(`strategy-${name}-text`)));
show(
  stage(replay.board.element, [
    el("h1", {}, t("page-classic")),
    comment,
    el("div", {}, forward),
    replay.stepper.element,
    replay.reviewElement,
  ]),
  el("div", { class: "columns" }, ["one", "many", "watch", "odd"].map(strategy)),
  el("p", {}, linkButton("setup-computer", "/?play=computer&house=five-rooms", "primary")),
);
