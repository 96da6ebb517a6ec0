// Sounds, synthesised so that there is nothing to download.

import { SLAM_MS } from "../board/timing.js";
import { soundOption } from "./stage.js";

/**
 * A sound begins when it is called with a time on the audio clock. It returns how many seconds a sound that
 * follows it should wait.
 * @typedef {(start: number) => number} Sound
 */

const NOTE_S = 0.11;
const SLAM_S = SLAM_MS / 1000;
/** How long audio may take to start after a gesture. */
const STARTING_MS = 300;

const audio = new AudioContext();
/** Several sounds at once would otherwise be too loud for the speaker, and crackle. */
const speaker = new DynamicsCompressorNode(audio, { threshold: -10 });
speaker.connect(audio.destination);

/** The strengths of each instrument's overtones. */
const INSTRUMENTS = {
  wood: [0, 1, 0.1, 0, 0.18],
  bell: [0, 1, 0.35, 0.08, 0, 0.06],
  horn: [0, 1, 0.6, 0.4, 0.22, 0.12, 0.06],
};
/** @type {Map<string, PeriodicWave>} */
const waves = new Map();
/** @type {AudioBuffer | undefined} */
let hiss;

/**
 * Plays a source, which swells at once and then dies away. It starts from silence, or it would click.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output The source itself, or the filter that it goes through.
 * @param {{start: number, seconds: number, loudness: number}} shape
 */
function strike(source, output, { start, seconds, loudness }) {
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(loudness, start + 0.005)
    .exponentialRampToValueAtTime(0.001, start + seconds);
  output.connect(volume).connect(speaker);
  source.start(start);
  source.stop(start + seconds);
}

/**
 * @param {number} start
 * @param {number} frequency In hertz.
 * @param {{instrument?: keyof INSTRUMENTS, seconds?: number, loudness?: number, bend?: number}} manner
 *   The pitch slides to `bend` times itself.
 */
function note(start, frequency, { instrument = "wood", seconds = 0.25, loudness = 0.18, bend = 1 } = {}) {
  const periodicWave = waves.get(instrument) ?? new PeriodicWave(audio, { imag: INSTRUMENTS[instrument] });
  waves.set(instrument, periodicWave);
  const source = new OscillatorNode(audio, { frequency, periodicWave });
  source.detune.setValueAtTime(0, start).linearRampToValueAtTime(1200 * Math.log2(bend), start + seconds);
  strike(source, source, { start, seconds, loudness });
}

/**
 * A knock, a thud or a rustle: noise around one frequency.
 * @param {number} start
 * @param {number} frequency
 * @param {number} seconds
 * @param {number} loudness
 */
function knock(start, frequency, seconds, loudness) {
  if (!hiss) {
    hiss = new AudioBuffer({ length: audio.sampleRate / 2, sampleRate: audio.sampleRate });
    const samples = hiss.getChannelData(0);
    for (let index = 0; index < samples.length; index++) samples[index] = Math.random() * 2 - 1;
  }
  const source = new AudioBufferSourceNode(audio, { buffer: hiss });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 2.5 });
  strike(source, source.connect(filter), { start, seconds, loudness });
}

/**
 * Notes in turn, of which the last rings on.
 * @param {number[]} frequencies A 0 is a rest.
 * @param {Parameters<typeof note>[2] & {beat?: number}} manner Only the last note is bent.
 * @returns {Sound}
 */
const tune =
  (frequencies, { beat = NOTE_S, seconds = 0.3, bend, ...manner } = {}) =>
  (start) => {
    for (const [index, frequency] of frequencies.entries()) {
      const length = index === frequencies.length - 1 ? { seconds, bend } : { seconds: 2.5 * beat };
      if (frequency) note(start + index * beat, frequency, { ...manner, ...length });
    }
    return frequencies.length * beat;
  };

/**
 * A role's own note, its steps, and the wall's slam. The slam has a crack in it, since a phone's speaker
 * cannot play the thud.
 * @param {number} pitch
 * @param {number} steps
 * @returns {Sound}
 */
const move = (pitch, steps) => (start) => {
  note(start, pitch, { seconds: 0.16, loudness: 0.13 });
  for (let step = 1; step <= steps; step++) {
    knock(start + (step * SLAM_S) / (steps + 2), pitch * (step % 2 ? 3 : 2.4), 0.06, 0.5);
  }
  knock(start + SLAM_S, 130, 0.3, 3);
  knock(start + SLAM_S, 620, 0.11, 0.9);
  return NOTE_S;
};

/** Three locks that snap shut, and then another sound. @param {Sound} then @returns {Sound} */
const afterLocks = (then) => (start) => {
  for (const delay of [0, 0.1, 0.2]) knock(start + delay, 2400, 0.05, 0.7);
  return 0.4 + then(start + 0.4);
};

/** @satisfies {Record<string, Sound>} */
const ENDINGS = {
  // The lasso whirls, and is pulled tight.
  caught(start) {
    for (const turn of [0, 1, 2]) knock(start + turn * 0.12, 700 + turn * 350, 0.2, 0.6);
    note(start + 0.4, 330, { bend: 2.5, seconds: 0.3 });
    return 0.7;
  },
  // Coins jingle.
  escaped: afterLocks(tune([1568, 2093, 1760, 2349], { instrument: "bell", beat: 0.07, loudness: 0.09 })),
  // The cage clangs.
  trapped: afterLocks((start) => {
    knock(start, 180, 0.3, 2.5);
    for (const frequency of [311, 457, 831]) note(start, frequency, { seconds: 0.7, loudness: 0.1 });
    return 0.35;
  }),
  // The Sheriff blows his whistle.
  cornered: afterLocks(tune([1976, 0, 1976, 2093, 1976, 2093], { beat: 0.05, loudness: 0.07 })),
};

/** @satisfies {Record<string, Sound>} */
const SOUNDS = {
  gangster: move(392, 4),
  sheriff: move(294, 3),
  start: tune([392, 523]),
  // A bugle call that climbs to a major chord.
  won(start) {
    for (const frequency of [523, 659]) note(start + 6 * NOTE_S, frequency, { seconds: 1.2, loudness: 0.1 });
    return tune([392, 523, 659, 784, 0, 659, 784], { instrument: "horn", seconds: 1.2 })(start);
  },
  // Slow, low and falling, but soft: children hear this often.
  lost: tune([330, 311, 294, 277], { beat: 0.22, seconds: 0.9, bend: 0.9, loudness: 0.15 }),
  right: tune([659, 988], { instrument: "bell", beat: 0.08, seconds: 0.5, loudness: 0.14 }),
  wrong: tune([247, 196], { beat: 0.13, bend: 0.94 }),
  star: tune([1047, 1319, 2093], { instrument: "bell", beat: 0.06, seconds: 0.7, loudness: 0.1 }),
  offer: tune([660, 660], { instrument: "bell" }),
  call: tune([523, 659, 784, 659, 784, 1047], { instrument: "bell", seconds: 0.6 }),
  hurry: tune([880, 880, 880]),
  dropped: tune([233, 220]),
};
/** @typedef {keyof SOUNDS} Tune */

let gestureAt = -Infinity;
/** When the next sound can begin, if it is asked for by the same event as the one before it. */
let queuedUntil = 0;

// Safari starts sound only inside a gesture, and stops it again after a call or a sleep.
for (const gesture of ["click", "pointerup", "touchend", "keydown"])
  addEventListener(gesture, resumeAudio, true);

function resumeAudio() {
  gestureAt = performance.now();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {Sound} sound */
function play(sound) {
  // Before the first gesture, notes would be held back and then be played all at once. That gesture's own
  // sound is held back only for a moment.
  const canPlay = audio.state === "running" || performance.now() - gestureAt < STARTING_MS;
  if (!soundOption.isOn() || !canPlay) return;
  const start = Math.max(audio.currentTime, queuedUntil);
  queuedUntil = start + sound(start);
  queueMicrotask(() => (queuedUntil = 0));
}

/**
 * Tunes that one event asks for, such as a move's and that of the premove after it, are played in turn.
 * @param {Tune} tune
 */
export const playSound = (tune) => play(SOUNDS[tune]);

/**
 * The sound of a game's last scene, once the wall has slammed, and then that of the reader's win or loss.
 * @param {string} reason Why the game is over. Only the four endings on the board have a scene.
 * @param {"won" | "lost"} [outcome] A spectator has none.
 */
export function playEnding(reason, outcome) {
  const scene = /** @type {Record<string, Sound | undefined>} */ (ENDINGS)[reason];
  if (scene) play((start) => SLAM_S + scene(start + SLAM_S));
  if (outcome) playSound(outcome);
  else if (!scene) playSound("offer");
}
