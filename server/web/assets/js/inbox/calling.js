// Calls the reader to a timed game that has begun. It takes them there if they would lose nothing by leaving
// this page, and otherwise shows a banner and rings.

import { go, isLeaving } from "../core/address.js";
import { url } from "../core/context.js";
import { Scope } from "../core/scope.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button, icon } from "../parts/buttons.js";
import { playSound } from "../parts/sounds.js";
import { callingGame } from "./state.js";
import { hushed, inbox, mayLeave, wasVisited } from "./store.js";

const RING_MS = 5000;
/** While a call stands, the page looks this often whether it can be left. */
const RETRY_MS = 250;
/** Longer than the time for a first move. A game that the inbox has not listed by then has been aborted. */
const SUMMONS_MS = 35_000;
const CROSS = "M3.4 2 8 6.6 12.6 2 14 3.4 9.4 8l4.6 4.6-1.4 1.4L8 9.4 3.4 14 2 12.6 6.6 8 2 3.4z";

/** @param {import("./state.js").InboxState} state */
export function callBanner(state) {
  const call = callingGame(state);
  if (!call) return null;
  const hush = () => inbox.send({ type: "hush", id: call.id });
  return h(
    "div",
    { key: call.id, class: "call", role: "alert" },
    h("strong", {}, call.opponent ? t("call-with", { name: playerName(call.opponent) }) : t("call")),
    button("call-go", () => go(`/games/${call.id}`), { sudden: true }),
    button("call-hush", hush, { style: "quiet", words: icon(CROSS), label: t("call-hush"), sudden: true }),
  );
}

/**
 * Takes the reader to the game that calls, if it may. It does not once they have been at that board, or Back
 * would lead straight to the game again. The game's page notes that visit, since another page may yet be
 * loaded in its place.
 */
function goToCalledGame() {
  const id = callingGame(inbox.state)?.id;
  if (!id || id === inbox.state.shown.id || wasVisited(id) || !mayLeave() || isLeaving()) return;
  // If the game's address gives an error page, going there again would never end.
  if (location.pathname !== url(`/games/${id}`)) go(`/games/${id}`);
}

/**
 * Answers each new call: goes to its game as soon as the reader may leave, and rings until then.
 *
 * What holds a reader back is often over in a moment: a form that waits for its answer, a dialog, or the end
 * of another game. Nothing tells of all those, so the page keeps looking.
 */
export function watchForCalls() {
  const ringing = new Scope();
  const retrying = new Scope();
  inbox.watch((before, event) => {
    if (inbox.state.hushed !== before.hushed) hushed.set(inbox.state.hushed);
    if (event.type === "summon") {
      inbox.scope.after(SUMMONS_MS, () => inbox.send({ type: "lapse", id: event.id }));
    }
    const id = callingGame(inbox.state)?.id;
    if (id === callingGame(before)?.id && event.type !== "summon") return;
    ringing.end();
    retrying.end();
    goToCalledGame();
    if (id) retrying.every(RETRY_MS, goToCalledGame);
    if (!id || isLeaving()) return;
    // A tab in the background keeps quiet about a game that is being played in another.
    const ring = () => {
      if (!wasVisited(id)) playSound("call");
    };
    if (document.hidden) ring();
    else playSound("call");
    ringing.every(RING_MS, ring);
    ringing.after(SUMMONS_MS, () => ringing.end());
  });
  document.addEventListener("visibilitychange", goToCalledGame);
}
