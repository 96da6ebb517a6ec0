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
};
/** @typedef {keyof TUNES} Tune */

const audio = new AudioContext();

// Safari starts sound only inside a gesture, and stops it again after a call or a sleep.
for (const gesture of ["click", "touchend", "keydown"]) addEventListener(gesture, resumeAudio, true);

function resumeAudio() {
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {Tune} tune */
export function playSound(tune) {
  // Before the first gesture, notes would be held back and then be played all at once.
  if (!soundOption.isOn() || audio.state !== "running") return;
  for (const [index, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + index * 0.11;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.18);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.2);
  }
}
