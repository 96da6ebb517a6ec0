// The page's one WebSocket, which notices when it has died and comes back by itself.

import { whenIdle } from "./actions.js";
import { CREDENTIALS, localRefusal, Refusal } from "./api.js";
import { noteBan } from "./ban.js";
import { context, url } from "./context.js";
import {
  checkIdentity,
  ensurePlayer,
  hasReaderChanged,
  isLetIn,
  showNewReader,
  whenPlayer,
} from "./identity.js";
import { Scope } from "./scope.js";
import { startTime, stopTime } from "./time.js";
import { t } from "./words.js";

/** After `quietMs` without a message a ping is sent, and after `answerMs` more the link counts as dead. */
const CALM = { quietMs: 6000, answerMs: 6000 };
/**
 * The same while the reader's clock may be running, or a request is unanswered. A dead link is then noticed
 * within four seconds.
 */
const URGENT = { quietMs: 1300, answerMs: 2200 };
const CONNECTING_MS = 6000;
const LONGEST_RETRY_MS = 3000;
/**
 * A browser does not say why a socket was refused. So the server is asked over HTTP, once in this many
 * failures.
 */
const REFUSALS_PER_CHECK = 4;
const SIGNED_OUT_CODE = 4401;
/**
 * With `follow=asked`, the reader counts as present only at a game that this page watches. A browser always
 * sends its cookies with a socket, so an embed asks the server to ignore them.
 */
const SOCKET_PATH = `/api/v1/ws?follow=asked${context.embedded ? "&as=nobody" : ""}`;
/** An answer that has not come this long after a pause of the server was lost in the pause. */
const LAST_ANSWERS_MS = 3000;

/** @type {Link | undefined} */
let pageSocket;

/** The page's socket. It opens when it is first asked for, so a visitor who only reads holds none. */
export function pageLink() {
  pageSocket ??= new Link();
  return pageSocket;
}

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #events = new EventTarget();
  /**
   * The requests that wait for an answer, by their `ref`.
   * @type {Map<number, {resolve: (message: ServerMessage) => void, reject: (error: Error) => void}>}
   */
  #unanswered = new Map();
  #lastRef = 0;
  /** How many tries to connect have failed in a row. */
  #failures = 0;
  /** The one timer, for whichever comes next: a ping, giving up, or the next try. */
  #timer = 0;
  #isUrgent = false;
  /** How long the socket took to open. A link that is merely slow is given that much more time. */
  #openingMs = 0;
  #awaitingAnswer = false;
  /**
   * Aborts the HTTP request that asks whether the server is back.
   * @type {AbortController | undefined}
   */
  #serverCheck;
  #banner = document.createElement("p");
  /** Has the listeners that would open the socket again. */
  #scope = new Scope();

  constructor() {
    this.#banner.setAttribute("role", "alert");
    this.on("paused", () => {
      stopTime();
      this.#showBanner("offline paused", "server-paused");
    });
    this.on("resumed", () => this.#resumed());
    this.reconnect();
    if (!context.me) whenPlayer(() => this.reconnect());
    this.#scope.listen(window, "offline", () => this.#probe());
    this.#scope.listen(window, "online", () => this.#probe());
    this.#scope.onVisible(() => this.#probe());
    // A page kept for the back button must not hold a seat.
    addEventListener("pagehide", () => this.#close());
  }

  /** Closes the socket for good, on a page that has nothing more to hear. */
  end() {
    this.#scope.end();
    this.#banner.remove();
    this.#close();
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @param {boolean} urgent Whether a dead link would cost the reader time on their clock. */
  setUrgent(urgent) {
    const before = this.#timeouts;
    this.#isUrgent = urgent;
    if (this.#timeouts !== before) this.#applyTimeouts();
  }

  get #timeouts() {
    return this.#isUrgent || this.#unanswered.size > 0 ? URGENT : CALM;
  }

  /** Starts the present wait afresh, since the timeouts have changed. */
  #applyTimeouts() {
    if (!this.isOpen) return;
    if (this.#awaitingAnswer) this.#awaitAnswer();
    else this.#restartQuietTimer();
  }

  /**
   * Calls `listener` with each message of that type.
   * @template {ServerMessage["type"]} Type
   * @param {Type} type
   * @param {(message: ServerMessageOf<Type>) => unknown} listener
   * @param {Scope} scope Without it, for as long as the page lasts.
   */
  on(type, listener, scope = new Scope()) {
    scope.listen(this.#events, type, (event) => listener(event.detail));
  }

  /**
   * Calls `listener` on every connection, and at once if the link is open. It is not called after a pause of
   * the server, which then restores by itself all that the socket watched.
   * @param {() => unknown} listener
   * @param {Scope} scope
   */
  onOpen(listener, scope = new Scope()) {
    scope.listen(this.#events, "open", () => listener());
    if (this.isOpen) listener();
  }

  /**
   * Sends a message that needs no answer. While the link is down, the message is dropped.
   * @param {ClientMessage} message
   */
  send(message) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(message));
  }

  /**
   * Sends a message, and resolves with the server's answer to it. An error, or the link going down, rejects
   * with a `Refusal`.
   * @param {ClientMessage} message
   * @returns {Promise<ServerMessage>}
   */
  ask(message) {
    if (!this.isOpen) return Promise.reject(localRefusal("offline"));
    const ref = ++this.#lastRef;
    this.send({ ...message, ref });
    const before = this.#timeouts;
    return new Promise((resolve, reject) => {
      this.#unanswered.set(ref, { resolve, reject });
      if (this.#timeouts !== before) this.#applyTimeouts();
    });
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
      waiting.after(CONNECTING_MS, () => reject(localRefusal("offline")));
    }).finally(() => waiting.end());
  }

  /** Closes the socket, if there is one, and opens another. */
  reconnect() {
    this.#close();
    const began = performance.now();
    const socket = new WebSocket(location.origin.replace("http", "ws") + url(SOCKET_PATH));
    this.#socket = socket;
    this.#setTimer(CONNECTING_MS, () => this.#retryLater());
    let hasOpened = false;
    socket.onopen = () => {
      hasOpened = true;
      // A socket with a revoked cookie opens too, but as a visitor's.
      if (this.#failures) checkIdentity();
      this.#failures = 0;
      this.#openingMs = performance.now() - began;
      startTime();
      this.#banner.remove();
      this.#restartQuietTimer();
      this.#events.dispatchEvent(new Event("open"));
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => {
      if (!hasOpened && this.#failures % REFUSALS_PER_CHECK === 0) isLetIn();
      if (event.code === SIGNED_OUT_CODE && event.reason === "banned") noteBan();
      return event.code === SIGNED_OUT_CODE ? this.#signedOut() : this.#retryLater();
    };
  }

  /**
   * Opens a socket, but only once an HTTP request shows that the server is back. After each socket that
   * fails, Firefox delays the next one longer, up to a minute, while the server holds a player's clock for
   * only 30 s.
   */
  async #reconnectIfBack() {
    this.#close();
    const serverCheck = new AbortController();
    this.#serverCheck = serverCheck;
    this.#setTimer(CONNECTING_MS, () => this.#retryLater());
    const answer = await fetch(url(SOCKET_PATH), {
      signal: serverCheck.signal,
      credentials: CREDENTIALS,
    }).catch(() => undefined);
    if (this.#serverCheck !== serverCheck) return;
    // The server refuses such a request with 400. A proxy whose server is away answers 502 or the like.
    if (answer && answer.status < 500 && answer.status !== 429) this.reconnect();
    else this.#retryLater();
  }

  /**
   * The server has revoked the socket's token. If this page is signing out, that action loads the next page.
   * If it is changing the password, the same player gets a new token, and the socket opens again.
   */
  async #signedOut() {
    this.#close();
    await whenIdle();
    if (await hasReaderChanged()) await showNewReader();
    else if (!this.#socket) this.reconnect();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const asked = this.#unanswered.get(Number(message.ref));
    this.#unanswered.delete(Number(message.ref));
    this.#restartQuietTimer();
    this.#events.dispatchEvent(new CustomEvent(message.type, { detail: message }));
    if (message.type === "error") asked?.reject(new Refusal(message));
    else asked?.resolve(message);
  }

  /** @param {string} className @param {string} key */
  #showBanner(className, key) {
    // An unchanged banner is left alone, or a screen reader would read it out at every try.
    if (this.#banner.isConnected && this.#banner.className === className) return;
    document.body.append(Object.assign(this.#banner, { className, textContent: t(key) }));
  }

  /**
   * The server's pause is over. If it was restarted, it has forgotten the requests that it had yet to answer,
   * so those fail after a last wait.
   */
  #resumed() {
    startTime();
    this.#banner.remove();
    const unanswered = [...this.#unanswered];
    setTimeout(() => {
      for (const [ref, { reject }] of unanswered) {
        this.#unanswered.delete(ref);
        reject(localRefusal("interrupted"));
      }
    }, LAST_ANSWERS_MS);
  }

  #restartQuietTimer() {
    this.#awaitingAnswer = false;
    this.#setTimer(this.#timeouts.quietMs, () => this.#probe());
  }

  /** Checks that the link is alive, with a ping, or by reconnecting if there is no socket. */
  #probe() {
    if (!this.#socket) this.#reconnectIfBack();
    if (!this.isOpen || this.#awaitingAnswer) return;
    this.send({ type: "ping" });
    this.#awaitAnswer();
  }

  #awaitAnswer() {
    this.#awaitingAnswer = true;
    this.#setTimer(Math.max(this.#timeouts.answerMs, this.#openingMs * 1.5), () => this.#retryLater());
  }

  #retryLater() {
    this.#close();
    // A server that is away charges nobody's clock. A device that knows itself to be offline is another
    // matter, for the server's clocks then run on.
    if (navigator.onLine) stopTime();
    else startTime();
    this.#showBanner("offline", "reconnecting");
    const backOffMs = Math.min(LONGEST_RETRY_MS, 300 * 2 ** this.#failures);
    this.#failures++;
    // The wait is partly random, so that not everybody comes back in the same instant after a restart.
    const waitMs = backOffMs * (0.5 + Math.random() / 2);
    this.#setTimer(waitMs, () => this.#reconnectIfBack());
  }

  #close() {
    clearTimeout(this.#timer);
    this.#serverCheck?.abort();
    this.#serverCheck = undefined;
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
      this.#socket.close();
    }
    this.#socket = undefined;
    for (const { reject } of this.#unanswered.values()) reject(localRefusal("offline"));
    this.#unanswered.clear();
  }

  /** @param {number} ms @param {() => void} action */
  #setTimer(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(action, ms);
  }
}
