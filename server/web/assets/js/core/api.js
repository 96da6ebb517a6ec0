// The HTTP API.

import { isLeaving } from "./address.js";
import { context, url } from "./context.js";
import { problemText, t, translated } from "./words.js";

/** A request that hangs this long is taken for lost. A review may wait its turn for most of it. */
const PATIENCE_MS = 45_000;

/** A refusal, whose message is in the reader's language. */
export class Refusal extends Error {
  /** @param {Problem} problem @param {string} [words] */
  constructor(problem, words = problemText(problem)) {
    super(words);
    this.problem = problem;
  }
}

/** A refusal of the page's own making, worded by the message `error-CODE`. @param {string} code */
export const refusal = (code) => new Refusal({ code, message: "" });

/** The code of a refusal, or nothing for any other error. @param {unknown} error */
export const codeOf = (error) => (error instanceof Refusal ? error.problem.code : undefined);

/** Whether a pause of the server is the cause. After `interrupted`, the thing may have been done. @param {unknown} error */
export const isPause = (error) => ["server_paused", "interrupted"].includes(codeOf(error) ?? "");

/**
 * An answer that is not this server's, but a proxy's or a network's sign-in page. It counts as
 * `offline` if it leaves open whether the request arrived.
 * @param {Response} response
 */
function foreignRefusal({ ok, status, headers }) {
  const isDown = status >= 500 || status === 408;
  const code = ok || isDown ? "offline" : status === 429 ? "rate_limited" : "proxy_refused";
  const details = { retry_after_s: Number(headers.get("retry-after")) || 0 };
  const key = ok ? "proxy-answered" : isDown ? "proxy-no-server" : "proxy-refused";
  return new Refusal({ code, message: "", details }, t(key, { status }));
}

/** The JSON at `address`. Anything else is thrown as a `Refusal`. @param {string} address @param {RequestInit} [request] @returns {Promise<any>} */
export async function fetchJson(address, request) {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), PATIENCE_MS);
  let response, text, answer;
  try {
    response = await fetch(address, { ...request, signal: waiting.signal });
    text = await response.text();
  } catch {
    throw refusal("offline");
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

/**
 * @param {string} method
 * @param {string} path
 * @param {string | Blob | object} [body] Text and files go as they are, and the rest as JSON.
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  const payload = typeof body === "string" || body instanceof Blob ? body : JSON.stringify(body);
  // The server refuses a write if somebody else has taken the device since this page was opened.
  const headers = context.me ? { "Catchme-Player": context.me.id } : undefined;
  try {
    return await fetchJson(url(`/api/v1${path}`), { method, headers, body: payload });
  } catch (error) {
    // The reader's invitation has been revoked, and this address now shows the door.
    if (codeOf(error) === "members_only" && !context.outside) location.reload();
    if (codeOf(error) === "bad_token" && !isLeaving()) location.reload();
    throw error;
  }
}

/** @typedef {Record<string, string | null | undefined>} Params Empty ones are left out. */

/** @param {string} path @param {Params} params */
export function withParams(path, params) {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

/** @param {string} path @param {Params} params */
export const get = (path, params = {}) => call("GET", withParams(path, params));

/** A page that stays open, such as the TV, meets new houses without end. */
const KEPT_ANSWERS = 100;
/** @type {Map<string, Promise<any>>} */
const answers = new Map();

/** Asks only once for what does not change. @param {string} path @param {string | object} [body] */
function once(path, body) {
  const key = path + JSON.stringify(body);
  const answer = answers.get(key) ?? call(body ? "POST" : "GET", path, body);
  answers.delete(key);
  answers.set(key, answer);
  if (answers.size > KEPT_ANSWERS) answers.delete([...answers.keys()][0]);
  answer.catch(() => answers.delete(key));
  return answer;
}

/** @param {string} id @returns {Promise<House>} */
export const getHouse = (id) => once(`/houses/${encodeURIComponent(id)}`).then(translated);

/** @returns {Promise<House[]>} */
export const builtinHouses = async () => (await once("/houses?builtin=true&limit=100")).items.map(translated);

/** @param {House} house One without an id is sent along. @param {number[]} moves @returns {Promise<Position>} */
export const getPosition = (house, moves) =>
  house.id
    ? once("/positions", { house_id: house.id, moves })
    : once(`/houses/position?moves=${moves}`, house.source);

/** @param {House} house @param {number[]} moves @returns {Promise<Analysis>} */
export const getAnalysis = (house, moves) =>
  house.id
    ? once("/analysis", { house_id: house.id, moves })
    : once(`/houses/analysis?moves=${moves}`, house.source);
