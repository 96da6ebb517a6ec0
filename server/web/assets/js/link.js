// The WebSocket, which notices when it has died and comes back by itself.

import { ensurePlayer, offline, Refusal } from "./api.js";
import { context, url } from "./context.js";
import { el } from "./dom.js";
import { t } from "./words.js";

/** A quiet link is probed after this long, and given up when an answer takes this long. */
const QUIET_MS = 6000;
const LONGEST_RETRY_MS = 3000;
const SIGNED_OUT = 4401;

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #events = new EventTarget();
  /** @type {Map<number, {resolve: (message: ServerMessage) => void, reject: (error: Error) => void}>} */
  #asked = new Map();
  #lastRef = 0;
  #failures = 0;
  #timer = 0;
  #awaitingAnswer = false;
  /** Who the socket was opened as. */
  #playerId = context.me?.id;
  #banner = el("p", { class: "offline", role: "alert" }, t("reconnecting"));

  constructor() {
    this.reconnect();
    addEventListener("offline", () => this.#probe());
    addEventListener("online", () => this.#probe());
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe());
    // A page kept for the back button must not hold a seat.
    addEventListener("pagehide", () => this.#drop());
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /**
   * @template {ServerMessage["type"]} Type
   * @param {Type} type
   * @param {(message: Told<Type>) => unknown} listener
   */
  on(type, listener) {
    this.#events.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /** Calls `listener` on every connection, the present one included. @param {() => unknown} listener */
  onOpen(listener) {
    this.#events.addEventListener("open", () => listener());
    if (this.isOpen) listener();
  }

  /** Does nothing while the link is down. @param {ClientMessage & {ref?: number}} message */
  send(message) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(message));
  }

  /**
   * The direct answer. An error, or the link going down, rejects with a `Refusal`.
   * @param {ClientMessage} message
   * @returns {Promise<ServerMessage>}
   */
  ask(message) {
    if (!this.isOpen) return Promise.reject(offline());
    const ref = ++this.#lastRef;
    this.send({ ...message, ref });
    this.#probe();
    return new Promise((resolve, reject) => this.#asked.set(ref, { resolve, reject }));
  }

  /** Resolves once the link is open as a player, who is made a guest if need be. @param {string} [name] */
  async asPlayer(name) {
    const me = await ensurePlayer(name);
    if (me.id !== this.#playerId) this.reconnect();
    if (this.isOpen) return;
    await new Promise((resolve, reject) => {
      this.#events.addEventListener("open", resolve, { once: true });
      setTimeout(() => reject(offline()), QUIET_MS);
    });
  }

  /** Closes the socket, if there is one, and opens another. */
  reconnect() {
    this.#drop();
    this.#playerId = context.me?.id;
    const socket = new WebSocket(location.origin.replace("http", "ws") + url("/api/v1/ws"));
    this.#socket = socket;
    this.#after(QUIET_MS, () => this.#lost());
    socket.onopen = () => {
      this.#failures = 0;
      this.#banner.remove();
      this.#heard();
      this.#events.dispatchEvent(new Event("open"));
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => (event.code === SIGNED_OUT ? location.reload() : this.#lost());
  }

  /** @param {ServerMessage & {ref?: number}} message */
  #receive(message) {
    this.#heard();
    this.#events.dispatchEvent(new CustomEvent(message.type, { detail: message }));
    const asked = this.#asked.get(message.ref ?? 0);
    this.#asked.delete(message.ref ?? 0);
    if (message.type === "error") asked?.reject(new Refusal(message));
    else asked?.resolve(message);
  }

  #heard() {
    this.#awaitingAnswer = false;
    this.#after(QUIET_MS, () => this.#probe());
  }

  #probe() {
    if (!this.#socket) this.reconnect();
    if (!this.isOpen || this.#awaitingAnswer) return;
    this.#awaitingAnswer = true;
    this.send({ type: "ping" });
    this.#after(QUIET_MS, () => this.#lost());
  }

  #lost() {
    this.#drop();
    document.body.append(this.#banner);
    // Spread out, so that everybody does not come back in the same instant after a restart.
    const pause = Math.min(LONGEST_RETRY_MS, 300 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#after(pause, () => this.reconnect());
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    for (const { reject } of this.#asked.values()) reject(offline());
    this.#asked.clear();
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(action, ms);
  }
}
