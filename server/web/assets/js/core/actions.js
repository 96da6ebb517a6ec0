// Runs anything that takes time: `act` for what the reader asks for, and `load` for reading. Each piece of
// work has a name, by which a view asks whether it is pending and what has gone wrong.

import { isServerPause, Refusal, refusalCode } from "./api.js";
import { sleep } from "./scope.js";

/** The codes of refusals that are worth trying again. */
const TEMPORARY_CODES = [
  "offline",
  "engine_busy",
  "rate_limited",
  "server_full",
  "storage_unavailable",
  "internal",
];
const LONGEST_PAUSE_MS = 5000;

/** Every view is drawn again when this sends `change`. */
export const redrawRequests = new EventTarget();
/**
 * The latest work of each name. `isAction` tells an `act` from a `load`.
 * @type {Map<string, {pending: boolean, isAction: boolean, error: string}>}
 */
const runs = new Map();

/** Draws every view again, after a change to something that no store holds. */
export const requestRedraw = () => redrawRequests.dispatchEvent(new Event("change"));

/** @param {string} name */
export const isPending = (name) => runs.get(name)?.pending ?? false;

/**
 * Why the work of that name was last refused, in the reader's language, or "".
 * @param {string} name
 */
export const errorText = (name) => runs.get(name)?.error ?? "";

/** Whether anything that the reader has asked for is still under way. */
export const isActing = () => [...runs.values()].some((run) => run.pending && run.isAction);

/** Resolves once nothing that the reader has asked for is under way. */
export async function whenIdle() {
  while (isActing()) {
    await new Promise((resolve) => redrawRequests.addEventListener("change", resolve, { once: true }));
  }
}

/**
 * Forgets the work of that name and its error. If it is a pending load, its answer is ignored.
 * @param {string} name
 */
export function dropWork(name) {
  if (runs.delete(name)) requestRedrawSoon();
}

/** Work can begin while a view is half drawn, so the next drawing must wait. */
const requestRedrawSoon = () => queueMicrotask(requestRedraw);

/**
 * Registers new work, in place of any earlier work of that name.
 * @param {string} name
 * @param {boolean} isAction
 */
function begin(name, isAction) {
  const run = { pending: true, isAction, error: "" };
  runs.set(name, run);
  requestRedrawSoon();
  return {
    isLatest: () => runs.get(name) === run,
    /** @param {Partial<typeof run>} changes */
    update(changes) {
      Object.assign(run, changes);
      requestRedrawSoon();
    },
  };
}

/**
 * Does what the reader asked for, unless work of that name is pending. It is never retried, since it may have
 * taken effect. A refusal is thrown on, and frame.js shows it as a notice. With `inPlace`, the refusal is
 * kept for `errorText` instead.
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
    run.update({ error: error.message });
  } finally {
    run.update({ pending: false });
  }
}

/**
 * Reads something, and tries again after temporary errors. A later load of the same name replaces this one,
 * so a slow answer never overwrites a newer one.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} read
 * @param {(answer: T) => unknown} [onAnswer]
 */
export async function load(name, read, onAnswer) {
  const run = begin(name, false);
  try {
    const answer = await readWithRetries(
      read,
      (refusal) => run.update({ error: refusal.message }),
      run.isLatest,
    );
    run.update({ pending: false, error: "" });
    if (run.isLatest()) onAnswer?.(answer);
  } catch (error) {
    run.update({ pending: false, error: error instanceof Refusal ? error.message : "" });
    if (!(error instanceof Refusal)) throw error;
  }
}

/**
 * Whether a request that failed with this error is worth sending again.
 * @param {unknown} error
 */
export const isTemporary = (error) =>
  TEMPORARY_CODES.includes(refusalCode(error) ?? "") || isServerPause(error);

/**
 * Calls `read` until it succeeds, is refused for good, or is no longer wanted. The pauses double from 0.5 s
 * to 5 s, unless the server asks for a longer one.
 * @template T
 * @param {() => Promise<T>} read
 * @param {(refusal: Refusal) => unknown} onRetry Called before each pause.
 * @param {() => boolean} isWanted
 * @returns {Promise<T>}
 */
export async function readWithRetries(read, onRetry, isWanted = () => true) {
  for (let failures = 0; ; failures++) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!isTemporary(error) || !isWanted()) throw error;
      onRetry(error);
      const requestedMs = Number(error.problem.details?.retry_after_s ?? 0) * 1000;
      const backOffMs = Math.min(LONGEST_PAUSE_MS, 500 * 2 ** failures);
      await sleep(Math.max(requestedMs, backOffMs));
      if (!isWanted()) throw error;
    }
  }
}
