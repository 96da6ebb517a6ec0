// Shows pushes, and opens what they are about. It answers no request and keeps no cache, so every
// page always comes from the server as it is now.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = worker.registration.scope;

/**
 * @param {PushMessageData | null} data
 * @returns {{title?: string, body?: string, path?: string, tag?: string}}
 */
function read(data) {
  try {
    return data?.json() ?? {};
  } catch {
    return {};
  }
}

/**
 * Browsers end the subscription of a worker that shows nothing, so even an unreadable push is shown.
 * @param {PushEvent} event
 */
function show({ data }) {
  const { title = "Catch Me If You Can", body, path = "", tag } = read(data);
  const [icon, badge] = ["192", "badge"].map((name) => `${root}assets/latest/icons/${name}.png`);
  const options = { body, tag, renotify: !!tag, icon, badge, data: root + path };
  return worker.registration.showNotification(title, options);
}

/**
 * Focuses a window that is at `address`, or opens a new one. It reuses no other, where the reader may have
 * work.
 * @param {string} address
 */
async function open(address) {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = windows.find(({ url }) => url.split("#")[0] === address);
  return there ? there.focus() : worker.clients.openWindow(address);
}

/**
 * The browser has ended or replaced its subscription, perhaps with the site closed. If this fails, the
 * next page that opens tells the server of a new one, or shows that alerts are off.
 * @param {{newSubscription?: PushSubscription | null}} event
 */
async function renew(event) {
  const { pushManager } = worker.registration;
  const { key } = await (await fetch(`${root}api/v1/push`)).json();
  if (!key) return;
  const letters = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
  const applicationServerKey = Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
  const subscription =
    event.newSubscription ??
    (await pushManager.getSubscription()) ??
    (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }));
  await fetch(`${root}api/v1/me/push`, { method: "PUT", body: JSON.stringify(subscription.toJSON()) });
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("push", (event) => event.waitUntil(show(event)));
worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
