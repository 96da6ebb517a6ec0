// The HTTP API.

import { context, url } from "./context.js";
import { byId } from "./dom.js";
import { playerName, problemText, translated } from "./words.js";

/** A refusal, whose message is in the reader's language. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problemText(problem));
    this.problem = problem;
  }
}

export const offline = () => new Refusal({ code: "offline", message: "" });

/** The code of a refusal, or nothing for any other error. @param {unknown} error */
export const codeOf = (error) => (error instanceof Refusal ? error.problem.code : undefined);

/**
 * @param {string} method
 * @param {string} path
 * @param {string | Blob | object} [body] Text and files go as they are, and the rest as JSON.
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  const payload = typeof body === "string" || body instanceof Blob ? body : JSON.stringify(body);
  let response, answer;
  try {
    response = await fetch(url(`/api/v1${path}`), { method, body: payload });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw offline();
  }
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

/** @param {string} path @param {Record<string, string | null | undefined>} params Empty ones are left out. */
export function get(path, params = {}) {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return call("GET", given.length ? `${path}?${new URLSearchParams(given)}` : path);
}

/** @type {Map<string, Promise<any>>} */
const answers = new Map();

/** Asks only once for what never changes. @param {string} path @param {object} [body] */
function once(path, body) {
  const key = path + JSON.stringify(body);
  const answer = answers.get(key) ?? call(body ? "POST" : "GET", path, body);
  answers.set(key, answer);
  answer.catch(() => answers.delete(key));
  return answer;
}

/** @param {string} id @returns {Promise<House>} */
export const getHouse = (id) => once(`/houses/${encodeURIComponent(id)}`).then(translated);

/** @returns {Promise<House[]>} */
export const builtinHouses = async () => (await once("/houses?builtin=true&limit=100")).items.map(translated);

/** @param {House} house @param {number[]} moves @returns {Promise<Position>} */
export const getPosition = (house, moves) => once("/positions", { house_id: house.id, moves });

/** @param {House} house @param {number[]} moves @returns {Promise<Analysis>} */
export const getAnalysis = (house, moves) => once("/analysis", { house_id: house.id, moves });

/** Makes the reader a guest, unless they are somebody already, in this tab or another. @param {string} [name] */
export async function ensurePlayer(name) {
  if (context.me) return context.me;
  /** @type {Player} */
  const me = await get("/me").catch(async (error) => {
    if (codeOf(error) !== "token_required") throw error;
    return (await call("POST", "/guests", { name: name?.trim() || undefined })).player;
  });
  context.me = me;
  byId("account-link").textContent = playerName(me);
  return me;
}
