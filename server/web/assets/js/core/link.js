// The page's one WebSocket, which notices when it has died and comes back by itself.

import { whenIdle } from "./actions.js";
import { Refusal, refusal } from "./api.js";
import { noteBan } from "./ban.js";
import { context, url } from "./context.js";
import { checkIdentity, ensurePlayer, hasChanged, isLetIn, whenPlayer } from "./identity.js";
import { Scope } from "./scope.js";
import { startTime, stopTime } from "./time.js";
import { t } from "./words.js";

/** How long a link may be quiet before it is probed, and how long the answer may then take. */
const CALM = { quietMs: 6000, answerMs: 6000 };
/** The same while a clock runs, which together stay under four seconds. */
const URGENT = { quietMs: 1300, answerMs: 2200 };
const CONNECTING_MS = 6000;
const LONGEST_RETRY_MS = 3000;
/** A browser does not say why a socket was refused, so after this many the server is asked. */
const REFUSALS_PER_CHECK = 4;
const SIGNED_OUT = 4401;
/** A game that no page shows must not count its player as present. */
const SOCKET_PATH = "/api/v1/ws?follow=asked";
/** After a pause, an answer that has not come in this time was lost in it. */
const LAST_ANSWERS_MS = 3000;

/** @type {Link | undefined} */
let shared;

/** It opens when it is first asked for, so a visitor who only reads holds no socket. */
export function pageLink() {
  shared ??= new Link();
  return shared;
}

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #events = new EventTarget();
  /** @type {Map<number, {resolve: (message: ServerMessage) => void, reject: (error: Error) => void}>} */
  #asked = new Map();
  #lastRef = 0;
  #failures = 0;
  #timer = 0;
  #pace = CALM;
  /** How long the socket took to open. A link that is merely slow is given that much more time. */
  #openingMs = 0;
  #awaitingAnswer = false;
  /**
   * The request that asks whether the server is back.
   * @type {AbortController | undefined}
   */
  #knocking;
  #banner = document.createElement("p");

  constructor() {
    this.#banner.setAttribute("role", "alert");
    this.on("paused", () => {
      stopTime();
      this.#warn("offline paused", "server-paused");
    });
    this.on("resumed", () => this.#resumed());
    this.reconnect();
    if (!context.me) whenPlayer(() => this.reconnect());
    addEventListener("offline", () => this.#probe());
    addEventListener("online", () => this.#probe());
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe());
    // A page kept for the back button must not hold a seat.
    addEventListener("pagehide", () => this.#drop());
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @param {boolean} urgent Whether a dead link would cost the reader time on their clock. */
  setUrgent(urgent) {
    const before = this.#pace;
    this.#pace = urgent ? URGENT : CALM;
    if (this.#pace !== before && this.isOpen && !this.#awaitingAnswer) this.#heard();
  }

  /**
   * @template {ServerMessage["type"]} Type
   * @param {Type} type
   * @param {(message: Told<Type>) => unknown} listener
   * @param {Scope} scope Without it, for as long as the page lasts.
   */
  on(type, listener, scope = new Scope()) {
    scope.listen(this.#events, type, (event) => listener(event.detail));
  }

  /**
   * Calls `listener` on every connection, the present one included. Not after a pause, when the server
   * itself restores all that the socket followed.
   * @param {() => unknown} listener
   * @param {Scope} scope
   */
  onOpen(listener, scope = new Scope()) {
    scope.listen(this.#events, "open", () => listener());
    if (this.isOpen) listener();
  }

  /**
   * Does nothing while the link is down.
   * @param {ClientMessage} message
   */
  send(message) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(message));
  }

  /**
   * The direct answer. An error, or the link going down, rejects with a `Refusal`.
   * @param {ClientMessage} message
   * @returns {Promise<ServerMessage>}
   */
  ask(message) {
    if (!this.isOpen) return Promise.reject(refusal("offline"));
    const ref = ++this.#lastRef;
    this.send({ ...message, ref });
    this.#probe();
    return new Promise((resolve, reject) => this.#asked.set(ref, { resolve, reject }));
  }

  /**
   * Resolves once the link is open as a player, who is made a guest if need be.
   * @param {string} [name]
   */
  async asPlayer(name) {
    await ensurePlayer(name);
    const waiting = new Scope();
    await new Promise((resolve, reject) => {
      this.onOpen(() => resolve(undefined), waiting);
      waiting.after(CONNECTING_MS, () => reject(refusal("offline")));
    }).finally(() => waiting.end());
  }

  /** Closes the socket, if there is one, and opens another. */
  reconnect() {
    this.#drop();
    const began = performance.now();
    const socket = new WebSocket(location.origin.replace("http", "ws") + url(SOCKET_PATH));
    this.#socket = socket;
    this.#after(CONNECTING_MS, () => this.#lost());
    let hasOpened = false;
    socket.onopen = () => {
      hasOpened = true;
      // A socket with a revoked cookie opens too, as a stranger's.
      if (this.#failures) checkIdentity();
      [this.#failures, this.#openingMs] = [0, performance.now() - began];
      this.#banner.remove();
      this.#heard();
      this.#events.dispatchEvent(new Event("open"));
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => {
      if (!hasOpened && this.#failures % REFUSALS_PER_CHECK === 0) isLetIn();
      if (event.code === SIGNED_OUT && event.reason === "banned") noteBan();
      return event.code === SIGNED_OUT ? this.#signedOut() : this.#lost();
    };
  }

  /**
   * Opens a socket only once a plain request to its address has been answered. After each socket that
   * fails, Firefox delays the next one longer, up to a minute, and a clock is held for only 30 s.
   */
  async #reconnectIfBack() {
    this.#drop();
    const knocking = new AbortController();
    this.#knocking = knocking;
    this.#after(CONNECTING_MS, () => this.#lost());
    const answer = await fetch(url(SOCKET_PATH), { signal: knocking.signal }).catch(() => undefined);
    if (this.#knocking !== knocking) return;
    // The server refuses such a request with 400. A proxy whose server is away answers 502 or the like.
    if (answer && answer.status < 500 && answer.status !== 429) this.reconnect();
    else this.#lost();
  }

  /** Signing out sees to the page itself, and a new password brings a new token for the same player. */
  async #signedOut() {
    this.#drop();
    await whenIdle();
    if (await hasChanged()) location.reload();
    else if (!this.#socket) this.reconnect();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#heard();
    this.#events.dispatchEvent(new CustomEvent(message.type, { detail: message }));
    const asked = this.#asked.get(Number(message.ref));
    this.#asked.delete(Number(message.ref));
    if (message.type === "error") asked?.reject(new Refusal(message));
    else asked?.resolve(message);
  }

  /** @param {string} className @param {string} key */
  #warn(className, key) {
    // A screen reader would say it again at every try.
    if (this.#banner.isConnected && this.#banner.className === className) return;
    document.body.append(Object.assign(this.#banner, { className, textContent: t(key) }));
  }

  /**
   * A restarted server has forgotten what it still owed an answer to, such as a game that waited for its
   * house.
   */
  #resumed() {
    startTime();
    this.#banner.remove();
    const owed = [...this.#asked.values()];
    setTimeout(() => {
      for (const { reject } of owed) reject(refusal("interrupted"));
    }, LAST_ANSWERS_MS);
  }

  #heard() {
    this.#awaitingAnswer = false;
    this.#after(this.#pace.quietMs, () => this.#probe());
  }

  #probe() {
    if (!this.#socket) this.#reconnectIfBack();
    if (!this.isOpen || this.#awaitingAnswer) return;
    this.#awaitingAnswer = true;
    this.send({ type: "ping" });
    this.#after(Math.max(this.#pace.answerMs, this.#openingMs * 1.5), () => this.#lost());
  }

  #lost() {
    this.#drop();
    this.#warn("offline", "reconnecting");
    // Spread out, so that everybody does not come back in the same instant after a restart.
    const pause = Math.min(LONGEST_RETRY_MS, 300 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#after(pause, () => this.#reconnectIfBack());
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#knocking?.abort();
    this.#knocking = undefined;
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    // The end of a pause would go unheard.
    startTime();
    for (const { reject } of this.#asked.values()) reject(refusal("offline"));
    this.#asked.clear();
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(action, ms);
  }
}
