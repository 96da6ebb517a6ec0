// The HTTP API.

import { isLeaving } from "./address.js";
import { context, url } from "./context.js";
import { takeFirstAnswer } from "./first-answers.js";
import { problemText, t, translateHouse } from "./words.js";

/** A request is given up after this long. A review may wait for the engine for most of that time. */
const TIMEOUT_MS = 45_000;

/** An embed sends no cookies, even where the browser would let it. */
export const CREDENTIALS = context.embedded ? "omit" : "same-origin";

/** A request that has failed. `problem.code` says why, and `message` says so in the reader's language. */
export class Refusal extends Error {
  /** @param {Problem} problem @param {string} [words] */
  constructor(problem, words = problemText(problem)) {
    super(words);
    this.problem = problem;
  }
}

/**
 * A refusal that the page makes up itself. Its text is the message `error-CODE`.
 * @param {string} code
 */
export const localRefusal = (code) => new Refusal({ code, message: "" });

/**
 * The code of a refusal, or nothing for any other error.
 * @param {unknown} error
 */
export const refusalCode = (error) => (error instanceof Refusal ? error.problem.code : undefined);

/**
 * Whether a request failed because the server has paused. After `interrupted`, it may still have taken
 * effect.
 * @param {unknown} error
 */
export const isServerPause = (error) => ["server_paused", "interrupted"].includes(refusalCode(error) ?? "");

/**
 * The refusal for an answer that is not this server's, but a proxy's or a network's sign-in page. Its code is
 * `offline` if the answer leaves open whether the request arrived.
 * @param {Response} response
 */
function foreignRefusal({ ok, status, headers }) {
  const details = { retry_after_s: Number(headers.get("retry-after")) || 0 };
  /** @param {string} code @param {string} key */
  const refuse = (code, key) => new Refusal({ code, message: "", details }, t(key, { status }));
  if (ok) return refuse("offline", "proxy-answered");
  if (status >= 500 || status === 408) return refuse("offline", "proxy-no-server");
  return refuse(status === 429 ? "rate_limited" : "proxy_refused", "proxy-refused");
}

/**
 * Fetches the JSON at `address`, unless it came with the page. Any other outcome is thrown as a `Refusal`.
 * @param {string} address
 * @param {RequestInit} [request]
 * @returns {Promise<unknown>}
 */
export async function fetchJson(address, request) {
  const first = takeFirstAnswer(address, request);
  if (first !== undefined) return first;
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  let response, text, answer;
  try {
    response = await fetch(address, { credentials: CREDENTIALS, ...request, signal: timeout.signal });
    text = await response.text();
  } catch {
    throw localRefusal("offline");
  } finally {
    clearTimeout(timer);
  }
  try {
    answer = response.status === 204 ? null : JSON.parse(text);
  } catch {
    throw foreignRefusal(response);
  }
  if (response.ok) return answer;
  const isOurs = typeof answer?.code === "string" && typeof answer.message === "string";
  throw isOurs ? new Refusal(answer) : foreignRefusal(response);
}

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/**
 * Adds a query to `path`. Parameters that are null, undefined or "" are left out.
 * @param {string} path
 * @param {Query} query
 */
export function withQuery(path, query) {
  const given = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value != null && value !== "") given.set(name, String(value));
  }
  return String(given) ? `${path}?${given}` : path;
}

/**
 * Whether a refusal means that the reader may no longer see this page. Reloading it then shows why.
 * @param {unknown} error
 */
function shutsReaderOut(error) {
  switch (refusalCode(error)) {
    case "members_only":
      return !context.outside;
    case "bad_token":
      return !isLeaving();
    case "not_moderator":
      return true;
    default:
      return false;
  }
}

/**
 * The path and query of a request, within the API.
 * @param {string} route
 * @param {{path?: Query, query?: Query}} request
 */
export function pathOf(route, { path, query }) {
  const [, pattern] = route.split(" ");
  const filledPath = pattern.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(path?.[name])));
  return withQuery(filledPath, query ?? {});
}

/** @type {typeof pathOf} */
const addressOf = (route, request) => url(`/api/v1${pathOf(route, request)}`);

/**
 * The answer to a `GET` if it came with the page, for what the socket would bring a moment later anyway.
 * @template {Route} R
 * @param {R} route
 * @param {RequestOf<R>} request
 */
export const answerInPage = (route, request) =>
  /** @type {AnswerOf<R> | undefined} */ (takeFirstAnswer(addressOf(route, Object(request))));

/**
 * Sends a request to the API and returns its answer, or throws a `Refusal`. The route decides the types
 * of the request and the answer (see types/routes.d.ts):
 *
 *     const house = await call("PATCH /houses/{id}", { path: { id }, body: { published: true } });
 *
 * @template {Route} R
 * @overload
 * @param {R} route
 * @param {RequestOf<R>} request
 * @returns {Promise<AnswerOf<R>>}
 */
/**
 * @template {PlainRoute} Plain
 * @overload
 * @param {Plain} route
 * @returns {Promise<AnswerOf<Plain>>}
 */
/**
 * @param {string} route
 * @param {{path?: Query, query?: Query, body?: unknown}} [request]
 * @returns {Promise<unknown>}
 */
export async function call(route, { path, query, body } = {}) {
  const [method] = route.split(" ");
  const address = addressOf(route, { path, query });
  const isFile = typeof body === "string" || body instanceof Blob;
  // With this header, the server refuses a write if somebody else has signed in since the page was opened.
  const headers = context.me ? { "Catchme-Player": context.me.id } : undefined;
  try {
    return await fetchJson(address, { method, headers, body: isFile ? body : JSON.stringify(body) });
  } catch (error) {
    if (shutsReaderOut(error)) location.reload();
    throw error;
  }
}

/** The cache is bounded, since a page that stays open, such as the TV, meets new houses without end. */
const MOST_CACHED_ANSWERS = 100;
/**
 * By request, with the least recently used first.
 * @type {Map<string, Promise<unknown>>}
 */
const cachedAnswers = new Map();

/**
 * Like `call`, for an answer that never changes. A request that fails is not cached.
 * @template {Route} R
 * @param {R} route
 * @param {RequestOf<R>} request
 */
function callCached(route, request) {
  const key = JSON.stringify([route, request]);
  const answer = cachedAnswers.get(key) ?? call(route, request);
  cachedAnswers.delete(key);
  cachedAnswers.set(key, answer);
  if (cachedAnswers.size > MOST_CACHED_ANSWERS) {
    const [oldestKey] = cachedAnswers.keys();
    cachedAnswers.delete(oldestKey);
  }
  answer.catch(() => cachedAnswers.delete(key));
  return /** @type {Promise<AnswerOf<R>>} */ (answer);
}

/** @param {string} id */
export const getHouse = (id) => callCached("GET /houses/{id}", { path: { id } }).then(translateHouse);

export async function builtinHouses() {
  const { items } = await callCached("GET /houses", { query: { builtin: true, limit: 100 } });
  return items.map(translateHouse);
}

/**
 * The position after `moves`. A house without an id is not stored, so its file is sent.
 * @param {House} house
 * @param {number[]} moves
 */
export const getPosition = (house, moves) =>
  house.id
    ? callCached("POST /positions", { body: { house_id: house.id, moves } })
    : callCached("POST /houses/position", { query: { moves: moves.join() }, body: house.source });

/**
 * What the engine makes of the position after `moves`.
 * @param {House} house
 * @param {number[]} moves
 * @param {true} [deep] Whether it may search for many seconds.
 */
export const getAnalysis = (house, moves, deep) =>
  house.id
    ? callCached("POST /analysis", { query: { deep }, body: { house_id: house.id, moves } })
    : callCached("POST /houses/analysis", { query: { moves: moves.join(), deep }, body: house.source });
