// Web Push alerts. The browser's subscription is the reader's consent, and the server's copy is kept in step
// with it.

import { load } from "../core/actions.js";
import { call, localRefusal, refusalCode } from "../core/api.js";
import { context, url } from "../core/context.js";
import { remembered } from "../core/storage.js";
import { simpleStore } from "../core/store.js";
import { component, h } from "../core/view.js";
import { t } from "../core/words.js";
import { button } from "../parts/buttons.js";

/** @typedef {{key: string, status: "on" | "off" | "blocked"}} AlertsState */

const CAN_PUSH =
  isSecureContext && "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
const language = document.documentElement.lang;
/**
 * The `fingerprint` of the subscription that this tab last sent. A page cannot see whether the token has
 * changed, so each new tab sends it again.
 */
const lastSent = remembered("alerts", "", "tab");

/**
 * This site's service worker. The browser may also find another site's on the same host, with a wider scope.
 */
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
 * Whether a subscription was made with this server's key. Any other gets no alerts from it.
 * @param {PushSubscription} subscription
 * @param {string} key
 */
const isForKey = ({ options }, key) =>
  String(new Uint8Array(options.applicationServerKey ?? new ArrayBuffer(0))) === String(bytesOf(key));

/** @param {PushSubscription} subscription */
const fingerprint = ({ endpoint }) => [context.me?.id, language, endpoint].join(" ");

/**
 * Sends the subscription to the server. If the server refuses it, it is cancelled, so that alerts do not seem
 * to be on.
 * @param {PushSubscription} subscription
 */
async function sendSubscription(subscription) {
  try {
    const json = /** @type {Schemas["PushSubscription"]} */ (subscription.toJSON());
    await call("PUT /me/push", { body: { ...json, language } });
    lastSent.set(fingerprint(subscription));
  } catch (error) {
    if (refusalCode(error) === "bad_subscription") await subscription.unsubscribe();
    throw error;
  }
}

async function resendIfChanged() {
  const subscription = await getSubscription();
  if (!context.me || !subscription || lastSent.get() === fingerprint(subscription)) return;
  const key = await getKey();
  if (key) await (isForKey(subscription, key) ? sendSubscription(subscription) : subscription.unsubscribe());
}

/** Sends the subscription again if the player or the language has changed. Sending it twice does no harm. */
export const renewAlerts = () => load("renew-alerts", resendIfChanged);

/** Call this when the token changes, since the server drops a subscription together with its token. */
export const forgetAlerts = () => lastSent.set("");

/**
 * Takes away the notifications about anything but these games and challenges.
 * @param {string[]} ids
 */
export async function closeAlertsBut(ids) {
  const worker = await getWorker();
  // Safari before 16 has workers, but no notifications.
  const notifications = (await worker?.getNotifications?.().catch(() => [])) ?? [];
  for (const notification of notifications) {
    const address = String(notification.data);
    if (!ids.some((id) => address.endsWith(`/${id}`))) notification.close();
  }
}

/** @returns {Promise<AlertsState | null>} */
async function getAlertsState() {
  const [key, subscription] = await Promise.all([getKey(), getSubscription()]);
  if (!key) return null;
  if (Notification.permission === "denied") return { key, status: "blocked" };
  return { key, status: subscription && isForKey(subscription, key) ? "on" : "off" };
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
  if (old && !isForKey(old, key)) await old.unsubscribe();
  return worker.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytesOf(key) });
}

/** @param {string} key @returns {Promise<AlertsState["status"]>} */
async function turnOn(key) {
  // This must be the first `await`, since Safari asks for permission only during the press itself.
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return permission === "denied" ? "blocked" : "off";
  const subscription = await subscribe(key).catch(() => Promise.reject(localRefusal("no-push")));
  await sendSubscription(subscription).catch(async (error) => {
    await subscription.unsubscribe();
    throw error;
  });
  return "on";
}

/** @returns {Promise<AlertsState["status"]>} */
async function turnOff() {
  await call("DELETE /me/push");
  await (await getSubscription())?.unsubscribe();
  forgetAlerts();
  return "off";
}

/**
 * The offer of alerts, or the way to turn them off. It is empty wherever they cannot work.
 * @param {string} place A name that no other such switch on the page has.
 */
export const alertsSwitch = (place) => !!context.me && CAN_PUSH && component(AlertsSwitch, { place });

class AlertsSwitch {
  element = Object.assign(document.createElement("div"), { className: "alerts" });
  #store = simpleStore({ offer: /** @type {AlertsState | null} */ (null) });
  #isShown = false;

  /** @param {{place: string}} props */
  show({ place }) {
    if (this.#isShown) return;
    this.#isShown = true;
    const { send, scope } = this.#store;
    const refresh = () => load(`alerts ${place}`, getAlertsState, (offer) => send({ offer }));
    // Another tab, or the browser's own settings, can change it.
    scope.onVisible(refresh);
    scope.listen(document, "alerts", refresh);
    this.#store.show(({ offer }) => offer && this.#view(offer), this.element);
    refresh();
  }

  destroy() {
    this.#store.scope.end();
  }

  /** @param {AlertsState} offer */
  #view({ key, status }) {
    const toggle = async () => {
      this.#store.send({ offer: { key, status: await (status === "on" ? turnOff() : turnOn(key)) } });
      document.dispatchEvent(new Event("alerts"));
    };
    return [
      h("p", { class: "soft" }, t(`alerts-${status}`)),
      status !== "blocked" &&
        button(status === "on" ? "alerts-stop" : "alerts-start", toggle, { name: "alerts" }),
    ];
  }
}
