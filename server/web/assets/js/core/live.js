// Answers of the API that stay up to date. Each is read once over HTTP, and the server then sends its
// changes on the page's socket. Nothing is sent while the tab is hidden.

import { dropWork, load } from "./actions.js";
import { call, pathOf } from "./api.js";
import { pageLink } from "./link.js";
import { Scope } from "./scope.js";

/** @typedef {Schemas["Update"]} Update */

/**
 * What takes the updates of each watched path.
 * @type {Map<string, (update: Update) => void>}
 */
const watched = new Map();
let isListening = false;
let isListDue = false;

/** The server answers each list with all that it names, so a new list also catches up with what was missed. */
function sendList() {
  isListDue = false;
  pageLink().send({ type: "watch_paths", paths: document.hidden ? [] : [...watched.keys()] });
}

function sendListSoon() {
  if (!isListening) {
    isListening = true;
    pageLink().on("update", (update) => watched.get(update.path)?.(update));
    pageLink().onOpen(sendListSoon);
    document.addEventListener("visibilitychange", sendListSoon);
  }
  if (!isListDue) setTimeout(sendList);
  isListDue = true;
}

/**
 * A contact, a list of contacts or a set of homework, with some of its rows changed or added.
 * @param {any} answer
 * @param {any[]} rows
 */
function withRows(answer, rows) {
  const list = ["items", "pupils"].find((name) => name in answer);
  if (!list) return { ...answer, ...rows[0] };
  const byId = new Map(answer[list].map((/** @type {any} */ row) => [row.player.id, row]));
  for (const row of rows) {
    const known = byId.get(row.player.id);
    if (known || list === "pupils") byId.set(row.player.id, { ...known, ...row });
  }
  return { ...answer, [list]: [...byId.values()], digest: undefined };
}

/**
 * Calls `onAnswer` with the route's answer, and again whenever that changes. Begin with `refresh` or `read`.
 * The protocol's manual lists the routes that can be watched.
 * @template {Route} R
 * @param {string} name Names its `load`.
 * @param {R} route
 * @param {RequestOf<R>} request
 * @param {(answer: AnswerOf<R>) => unknown} onAnswer
 * @param {{scope?: Scope, onRefusal?: (error: unknown) => unknown}} options
 *   Without a `scope`, it lasts as long as the page.
 */
export function liveAnswer(name, route, request, onAnswer, { scope = new Scope(), onRefusal } = {}) {
  const path = pathOf(route, Object(request));
  /** @type {any} */
  let answer;
  let isRefused = false;
  /**
   * The updates that have come while the latest request is under way. They may be newer than its answer, so
   * they are applied after it.
   * @type {Update[] | undefined}
   */
  let held;

  /** @param {AnswerOf<R>} latest */
  function show(latest) {
    answer = latest;
    onAnswer(latest);
  }

  /** @param {Update} update */
  function take(update) {
    if (held) {
      held.push(update);
    } else if (update.rows) {
      show(withRows(answer, update.rows));
    } else if (update.body) {
      dropWork(name);
      show(/** @type {AnswerOf<R>} */ (update.body));
    } else if (!update.digest || update.digest !== answer.digest || isRefused) {
      // A refusal is read over HTTP too, since `call` knows which refusals shut the reader out.
      isRefused = !!update.problem;
      refresh();
    }
  }

  /**
   * Shows the answer of a request that gives the same as the route, such as one that changes it.
   * @param {() => Promise<AnswerOf<R>>} send
   */
  async function replaceBy(send) {
    const own = [...(held ?? [])];
    held = own;
    try {
      const latest = await send();
      if (held !== own) return latest;
      if (watched.get(path) !== take) {
        watched.set(path, take);
        sendListSoon();
      }
      show(latest);
      return latest;
    } finally {
      if (held === own) {
        held = undefined;
        own.forEach(take);
      }
    }
  }

  /** Tries once to read the answer. */
  const read = () =>
    replaceBy(() => call(route, request)).catch((error) => {
      onRefusal?.(error);
      throw error;
    });
  /** Reads the answer at once, and tries again after temporary errors. */
  const refresh = () => load(name, read);

  scope.onEnd(() => {
    held = undefined;
    dropWork(name);
    if (watched.delete(path)) sendListSoon();
  });
  return { read, refresh, replaceBy };
}
