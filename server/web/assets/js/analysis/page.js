// Opens the analysis board, and does all that it needs beside drawing.

import { act, dropWork, isPending } from "../core/actions.js";
import { getPosition } from "../core/api.js";
import { addressQuery, hashNumber } from "../core/context.js";
import { isTyping, letterOf } from "../core/keys.js";
import { announce } from "../core/notices.js";
import { Scope } from "../core/scope.js";
import { Store } from "../core/store.js";
import { setTitle } from "../core/title.js";
import { stayOnPageWhile } from "../inbox/store.js";
import { playSound } from "../parts/sounds.js";
import { ADDRESS_MS, linkedLine, positionHash } from "../replay/address.js";
import { loadReview, runReplay } from "../replay/effects.js";
import { keptBoard } from "../replay/kept.js";
import { positionsOf, treeOf } from "../replay/tree.js";
import { moverOf } from "../roles.js";
import { mergeTrees } from "./merge.js";
import { writeComment } from "./notes.js";
import { Saver } from "./saving.js";
import { gameMoves, initialDesk, playedOf, shownLine, shownNotes, update } from "./state.js";
import { ownStudy } from "./study-panel.js";
import { deskView } from "./view.js";

/** @typedef {import("./state.js").DeskStore} DeskStore */

/**
 * Brings back what the reader had made of this board in this tab, and keeps each further change.
 * @param {DeskStore} store
 */
function keepInTab(store) {
  const { source, replay } = store.state;
  const stored = keptBoard(source.name);
  const base = positionsOf(replay.tree);
  const kept = stored.get();
  // The source may have changed since, as a study does when its author works on it.
  if (kept) store.send({ type: "tree", tree: mergeTrees(treeOf(kept.base), treeOf(kept.mine), replay.tree) });
  store.watch((before) => {
    const { tree } = store.state.replay;
    if (tree !== before.replay.tree) stored.set({ base, mine: positionsOf(tree) });
  });
}

/**
 * Shows the position that the address names, and from then on keeps the address in step.
 * @param {DeskStore} store
 */
function followAddress(store) {
  const moves = gameMoves(store.state);
  function readAddress() {
    const line = linkedLine(moves);
    if (!line) {
      if (hashNumber() >= 0) store.send({ type: "try", line: moves, ply: hashNumber() });
      return;
    }
    act("linked-line", async () => {
      await getPosition(store.state.source.house, line);
      store.send({ type: "try", line, ply: line.length });
    });
  }
  function writeAddress() {
    if (isPending("linked-line")) return;
    const { replay, projector } = store.state;
    const address = new URL(location.href);
    address.hash = positionHash(replay, moves);
    if (projector) address.searchParams.set("view", "projector");
    else if (address.searchParams.has("view")) address.searchParams.delete("view");
    history.replaceState(history.state, "", address);
  }
  if (addressQuery().get("view") === "projector") store.send({ type: "projector", on: true });
  readAddress();
  const timer = new Scope();
  store.scope.onEnd(() => timer.end());
  store.scope.listen(window, "hashchange", readAddress);
  store.watch((before) => {
    const isSame = String(shownLine(before)) === String(shownLine(store.state));
    if (isSame && before.projector === store.state.projector) return;
    timer.end();
    timer.after(ADDRESS_MS, writeAddress);
  });
}

/** @param {DeskStore} store */
function listenToKeys(store) {
  const { send } = store;
  store.scope.listen(document, "keydown", (/** @type {KeyboardEvent} */ event) => {
    if (isTyping(event) || event.repeat) return;
    const { replay, drawing, projector } = store.state;
    const draw = (/** @type {boolean} */ on) => send({ type: "set", changes: { drawing: on } });
    /** @type {Record<string, () => unknown>} */
    const commands = {
      v: () => send({ type: "verdicts", on: !replay.verdicts }),
      c: writeComment,
      d: () => draw(!drawing),
      p: () => send({ type: "projector", on: !projector }),
      Escape: () => (drawing ? draw(false) : projector && send({ type: "projector", on: false })),
    };
    const command = commands[letterOf(event) ?? event.key];
    if (!command) return;
    event.preventDefault();
    command();
  });
}

/**
 * A browser that cannot fill the screen, or will not, shows the projector's view in its window.
 * @param {boolean} on
 */
function fillScreen(on) {
  if (on) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

/**
 * Shows the board in the page, until the scope of the store that it returns is ended.
 * @param {import("./state.js").Source} source
 */
export function openBoard(source) {
  /** @type {DeskStore} */
  const store = new Store(initialDesk(source), update);
  const study = ownStudy(source);
  if (study) new Saver(store, study);
  else keepInTab(store);
  followAddress(store);
  listenToKeys(store);
  stayOnPageWhile(() => store.state.projector);
  if (source.readReview) {
    loadReview(source.readReview, (review) => review && store.send({ type: "review", review }));
    store.scope.onEnd(() => dropWork("review"));
  }
  store.show((desk) => deskView(desk, store.send));
  runReplay(store, (desk) => playedOf(desk, store.send));
  setTitle(store.state.title);
  store.watch((before) => {
    const desk = store.state;
    if (desk.title !== before.title) setTitle(desk.title);
    const { comment } = shownNotes(desk);
    const [line, lineBefore] = [desk, before].map(shownLine);
    if (comment && String(line) !== String(lineBefore)) announce(comment);
    if (line.length === lineBefore.length + 1) playSound(moverOf(lineBefore.length));
    if (desk.projector !== before.projector) fillScreen(desk.projector);
  });
  return store;
}
