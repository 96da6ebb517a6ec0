// The exercises that an earlier release remembered in this browser, and nowhere else.

import { call, Refusal } from "../core/api.js";
import { ensurePlayer } from "../core/identity.js";
import { remembered } from "../core/storage.js";

const onDevice = remembered("course", /** @type {string[]} */ ([]));

/**
 * Hands them to the server. They are removed here only once it has them, so after a refusal the next page
 * tries again.
 */
export async function uploadSolvedSteps() {
  const solved = onDevice.get();
  if (!solved.length) return;
  try {
    await ensurePlayer();
    await call("POST /me/journey", { body: { solved } });
    onDevice.set([]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}
