// Opens a game record from a file.

import { call } from "../api.js";
import { el } from "../dom.js";
import { Replay } from "../game/replay.js";
import { Seat } from "../game/seat.js";
import { clockAfter, gameTitle, stage } from "../game/table.js";
import { setTitle, show } from "../page.js";
import { filePicker } from "../parts/forms.js";
import { termsText } from "../parts/lists.js";
import { endingText, t } from "../words.js";

const refusal = el("p", { class: "refusal", role: "alert" });
const picker = el("div", {}, filePicker("record-choose", openRecord));

/** @param {File} file */
async function openRecord(file) {
  /** @type {Schemas["OpenedRecord"] | undefined} */
  const opened = await call("POST", "/records", file).catch((error) =>
    refusal.replaceChildren(error.message),
  );
  if (!opened) return;
  const { house, game } = opened;
  const seats = [new Seat("sheriff", "far"), new Seat("gangster", "near")];
  const onStep = () => {
    for (const seat of seats) seat.show(game, clockAfter(game, seat.role, replay.ply ?? Infinity));
  };
  const replay = new Replay(house, { onStep });
  replay.show({ moves: game.moves, times: game.move_times_ms, over: true });
  onStep();
  if (game.result) replay.review(call("POST", "/records/review", file));
  const status = el(
    "h1",
    { class: `status over ${game.result?.winner ?? ""}` },
    game.result ? endingText(game.result) : t("record-unfinished"),
  );
  const panel = [
    status,
    replay.stepper.element,
    replay.reviewElement,
    el("p", { class: "soft" }, termsText(game)),
    picker,
    refusal,
  ];
  refusal.replaceChildren();
  setTitle(gameTitle(game));
  show(
    stage(
      replay.board.element,
      panel,
      seats.map((seat) => seat.element),
    ),
  );
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  if (file) openRecord(file);
});
show(
  el(
    "section",
    { class: "empty" },
    el("h1", {}, t("page-record")),
    el("p", {}, t("record-note")),
    picker,
    refusal,
  ),
);
