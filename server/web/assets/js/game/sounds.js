// Sounds, synthesised so that there is nothing to download.

import { remembered } from "../context.js";
import { el } from "../dom.js";
import { t } from "../words.js";

/** The notes of each, in hertz. */
const TUNES = {
  gangster: [392],
  sheriff: [294],
  start: [392, 523],
  won: [392, 494, 587, 784],
  lost: [392, 330, 262],
  offer: [660, 660],
  hurry: [880, 880, 880],
};
const muted = remembered("muted", false);
/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof TUNES} tune */
export function play(tune) {
  // A browser would hold the notes back until the first press, and then play them all at once.
  if (muted.get() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of TUNES[tune].entries()) {
    const [start, note, volume] = [
      audio.currentTime + index * 0.11,
      new OscillatorNode(audio, { frequency, type: "triangle" }),
      new GainNode(audio),
    ];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.18);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.2);
  }
}

export function soundSwitch() {
  /** @type {HTMLInputElement} */
  const box = el("input", {
    type: "checkbox",
    checked: !muted.get(),
    onchange: () => muted.set(!box.checked),
  });
  return el("label", { class: "check" }, box, t("sound"));
}
