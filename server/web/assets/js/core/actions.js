// The one way to run anything that takes time. Each piece of work has a name, by which views ask
// whether it is pending and what has gone wrong.

import { isPause, Refusal } from "./api.js";
import { pause } from "./scope.js";

/** Refusals that may well not come a second time. */
const PASSING = ["offline", "engine_busy", "rate_limited", "server_full", "storage_unavailable", "internal"];
const LONGEST_PAUSE_MS = 5000;

/** Sends `change` whenever `isPending` or `troubleOf` would answer differently. */
export const progress = new EventTarget();
/** @type {Map<string, {pending: boolean, writes: boolean, trouble: string}>} */
const runs = new Map();

/** @param {string} name */
export const isPending = (name) => runs.get(name)?.pending ?? false;

/**
 * The last refusal, in words, or "".
 * @param {string} name
 */
export const troubleOf = (name) => runs.get(name)?.trouble ?? "";

/** Whether anything that the reader has asked for is still under way. */
export const isActing = () => [...runs.values()].some((run) => run.pending && run.writes);

/** Resolves once nothing that the reader has asked for is under way. */
export async function whenIdle() {
  while (isActing()) {
    await new Promise((resolve) => progress.addEventListener("change", resolve, { once: true }));
  }
}

/**
 * Drops what is pending under that name, and its trouble.
 * @param {string} name
 */
export function forget(name) {
  if (runs.delete(name)) changed();
}

// Later, since a view may be half drawn.
const changed = () => queueMicrotask(() => progress.dispatchEvent(new Event("change")));

/** @param {string} name @param {boolean} writes */
function begin(name, writes) {
  const run = { pending: true, writes, trouble: "" };
  runs.set(name, run);
  changed();
  return {
    isLatest: () => runs.get(name) === run,
    /** @param {Partial<typeof run>} news */
    note(news) {
      Object.assign(run, news);
      changed();
    },
  };
}

/**
 * Does what the reader asked for, unless it is being done already. It is never repeated, since it may
 * have taken effect. A refusal is thrown on, and so becomes a notice, unless the view shows it in place.
 * @param {string} name
 * @param {() => unknown} work
 * @param {{inPlace?: boolean}} options
 */
export async function act(name, work, { inPlace } = {}) {
  if (isPending(name)) return;
  const run = begin(name, true);
  try {
    await work();
  } catch (error) {
    if (!(inPlace && error instanceof Refusal)) throw error;
    run.note({ trouble: error.message });
  } finally {
    run.note({ pending: false });
  }
}

/**
 * Reads something, and tries again while the trouble may pass. A later load of the same name drops
 * this one, so a slow answer never replaces a newer one.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} read
 * @param {(answer: T) => unknown} [onAnswer]
 */
export async function load(name, read, onAnswer) {
  const run = begin(name, false);
  try {
    const answer = await persist(read, (refusal) => run.note({ trouble: refusal.message }), run.isLatest);
    run.note({ pending: false, trouble: "" });
    if (run.isLatest()) onAnswer?.(answer);
  } catch (error) {
    run.note({ pending: false, trouble: error instanceof Refusal ? error.message : "" });
    if (!(error instanceof Refusal)) throw error;
  }
}

/**
 * @template T
 * @param {() => Promise<T>} read
 * @param {(refusal: Refusal) => unknown} onTrouble Called before each pause.
 * @param {() => boolean} isWanted
 * @returns {Promise<T>}
 */
export async function persist(read, onTrouble, isWanted = () => true) {
  for (let failures = 0; ; failures++) {
    try {
      return await read();
    } catch (error) {
      const mayPass = error instanceof Refusal && (PASSING.includes(error.problem.code) || isPause(error));
      if (!mayPass || !isWanted()) throw error;
      onTrouble(error);
      const asked = Number(error.problem.details?.retry_after_s ?? 0) * 1000;
      await pause(Math.max(asked, Math.min(LONGEST_PAUSE_MS, 500 * 2 ** failures)));
      if (!isWanted()) throw error;
    }
  }
}
