// Sounds, synthesised so that there is nothing to download.

import { soundOption } from "./stage.js";

/** The notes of each sound, in hertz. */
const TUNES = {
  gangster: [392],
  sheriff: [294],
  start: [392, 523],
  won: [392, 494, 587, 784],
  lost: [392, 330, 262],
  offer: [660, 660],
  call: [523, 659, 784, 659, 784, 1047],
  hurry: [880, 880, 880],
  dropped: [233, 220],
};
/** @typedef {keyof TUNES} Tune */

const NOTE_S = 0.11;
/** How long audio may take to start after a gesture. */
const STARTING_MS = 300;

const audio = new AudioContext();
let gestureAt = -Infinity;
/** When the next note can begin, if it is asked for by the same event as the one before it. */
let queuedUntil = 0;

// Safari starts sound only inside a gesture, and stops it again after a call or a sleep.
for (const gesture of ["click", "pointerup", "touchend", "keydown"])
  addEventListener(gesture, resumeAudio, true);

function resumeAudio() {
  gestureAt = performance.now();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/**
 * Tunes that one event asks for, such as a move's and that of the premove after it, are played in turn.
 * @param {Tune} tune
 */
export function playSound(tune) {
  // Before the first gesture, notes would be held back and then be played all at once. That gesture's own
  // sound is held back only for a moment.
  const canPlay = audio.state === "running" || performance.now() - gestureAt < STARTING_MS;
  if (!soundOption.isOn() || !canPlay) return;
  for (const frequency of TUNES[tune]) {
    const start = Math.max(audio.currentTime, queuedUntil);
    queuedUntil = start + NOTE_S;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.18);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.2);
  }
  queueMicrotask(() => (queuedUntil = 0));
}
