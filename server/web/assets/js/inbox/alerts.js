// Web Push. The browser's subscription is the reader's consent, and the server is kept in step with it.

import { load } from "../core/actions.js";
import { call, codeOf, refusal } from "../core/api.js";
import { context, url } from "../core/context.js";
import { remembered } from "../core/storage.js";
import { simpleStore } from "../core/store.js";
import { component, h } from "../core/view.js";
import { t } from "../core/words.js";
import { button } from "../parts/buttons.js";

/** @typedef {{key: string, status: "on" | "off" | "blocked"}} Offer */

const CAN_PUSH =
  isSecureContext && "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
const language = document.documentElement.lang;
/** What this tab last told the server. Pages cannot see the token, so each new tab tells it again. */
const told = remembered("alerts", "", "tab");

/** Another site on this host may have a worker whose scope takes this one in. */
async function getWorker() {
  const found = CAN_PUSH
    ? await navigator.serviceWorker.getRegistration(url("/")).catch(() => {})
    : undefined;
  return found?.scope === location.origin + url("/") ? found : undefined;
}

const getSubscription = async () => (await getWorker())?.pushManager.getSubscription().catch(() => null);

/** The server's public key for Web Push, or null if alerts cannot work here. */
const getKey = async () => (CAN_PUSH ? (await call("GET /push")).key : null);

/** @param {string} key In base64url. */
const bytesOf = (key) =>
  Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

/**
 * One that was made for another key gets nothing from this server.
 * @param {PushSubscription} subscription
 * @param {string} key
 */
const isFor = ({ options }, key) =>
  String(new Uint8Array(options.applicationServerKey ?? new ArrayBuffer(0))) === String(bytesOf(key));

/** @param {PushSubscription} subscription */
const stampOf = ({ endpoint }) => [context.me?.id, language, endpoint].join(" ");

/**
 * One that the server refuses is given up, so that alerts never seem to be on in vain.
 * @param {PushSubscription} subscription
 */
async function tell(subscription) {
  try {
    const json = /** @type {Schemas["PushSubscription"]} */ (subscription.toJSON());
    await call("PUT /me/push", { body: { ...json, language } });
    told.set(stampOf(subscription));
  } catch (error) {
    if (codeOf(error) === "bad_subscription") await subscription.unsubscribe();
    throw error;
  }
}

async function catchUp() {
  const subscription = await getSubscription();
  if (!context.me || !subscription || told.get() === stampOf(subscription)) return;
  const key = await getKey();
  if (key) await (isFor(subscription, key) ? tell(subscription) : subscription.unsubscribe());
}

/** Sends the subscription again if the player or the language has changed. Sending it twice does no harm. */
export const renewAlerts = () => load("renew-alerts", catchUp);

/** To be called when the token changes, since the server's copy ends with it. */
export const forgetAlerts = () => told.set("");

/**
 * Takes away the notifications about anything but these games and challenges.
 * @param {string[]} ids
 */
export async function closeAlertsBut(ids) {
  // Safari before 16 has workers, but no notifications.
  for (const shown of (await (await getWorker())?.getNotifications?.().catch(() => [])) ?? []) {
    if (!ids.some((id) => String(shown.data).endsWith(`/${id}`))) shown.close();
  }
}

/** @returns {Promise<Offer | null>} */
async function getOffer() {
  const [key, subscription] = await Promise.all([getKey(), getSubscription()]);
  if (!key) return null;
  if (Notification.permission === "denied") return { key, status: "blocked" };
  return { key, status: subscription && isFor(subscription, key) ? "on" : "off" };
}

/** @param {string} key */
async function subscribe(key) {
  const worker = await navigator.serviceWorker.register(url("/service-worker.js"));
  const starting = worker.active ? null : (worker.installing ?? worker.waiting);
  if (starting) {
    await new Promise((resolve) =>
      starting.addEventListener(
        "statechange",
        () => /activated|redundant/.test(starting.state) && resolve(0),
      ),
    );
  }
  const old = await worker.pushManager.getSubscription();
  if (old && !isFor(old, key)) await old.unsubscribe();
  return worker.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytesOf(key) });
}

/** @param {string} key @returns {Promise<Offer["status"]>} */
async function turnOn(key) {
  // Before any other wait, since Safari asks only during the press itself.
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return permission === "denied" ? "blocked" : "off";
  const subscription = await subscribe(key).catch(() => Promise.reject(refusal("no-push")));
  await tell(subscription).catch(async (error) => {
    await subscription.unsubscribe();
    throw error;
  });
  return "on";
}

/** @returns {Promise<Offer["status"]>} */
async function turnOff() {
  await call("DELETE /me/push");
  await (await getSubscription())?.unsubscribe();
  forgetAlerts();
  return "off";
}

/**
 * The offer of alerts, or the way to turn them off. It is empty wherever they cannot work.
 * @param {string} place Tells it from another on the page.
 */
export const alertsSwitch = (place) => !!context.me && CAN_PUSH && component(Switch, { place });

class Switch {
  element = Object.assign(document.createElement("div"), { className: "alerts" });
  #store = simpleStore({ offer: /** @type {Offer | null} */ (null) });
  #isShown = false;

  /** @param {{place: string}} props */
  show({ place }) {
    if (this.#isShown) return;
    this.#isShown = true;
    const { send, scope } = this.#store;
    const look = () => load(`alerts ${place}`, getOffer, (offer) => send({ offer }));
    // Another tab, or the browser's own settings, can change it.
    scope.listen(document, "visibilitychange", () => document.hidden || look());
    scope.listen(document, "alerts", look);
    this.#store.show(({ offer }) => offer && this.#view(offer), this.element);
    look();
  }

  destroy() {
    this.#store.scope.end();
  }

  /** @param {Offer} offer */
  #view({ key, status }) {
    const flip = async () => {
      this.#store.send({ offer: { key, status: await (status === "on" ? turnOff() : turnOn(key)) } });
      document.dispatchEvent(new Event("alerts"));
    };
    return [
      h("p", { class: "soft" }, t(`alerts-${status}`)),
      status !== "blocked" &&
        button(status === "on" ? "alerts-stop" : "alerts-start", flip, { name: "alerts" }),
    ];
  }
}
