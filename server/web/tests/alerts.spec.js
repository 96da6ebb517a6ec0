// The home screen and Web Push. The browser's push service is played by a server on loopback.

import { createECDH, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import {
  api,
  ask,
  test as base,
  button,
  challenge,
  dialog,
  expect,
  guest,
  inboxCount,
  openInbox,
  PASSWORD,
  press,
  register,
  setHidden,
} from "./support.js";

/** Runs in the page. Like a real subscription, this one outlasts the page. */
function stubSubscribing(json) {
  const stored = () => {
    const key = JSON.parse(localStorage.getItem("subscribed"));
    const unsubscribe = async () => localStorage.removeItem("subscribed");
    const options = { applicationServerKey: new Uint8Array(key ?? []).buffer };
    return key && { endpoint: json.endpoint, options, toJSON: () => json, unsubscribe };
  };
  if (!window.PushManager) return;
  PushManager.prototype.getSubscription = async () => stored();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.setItem("subscribed", JSON.stringify([...applicationServerKey]));
    return stored();
  };
}

const test = base.extend({
  /** The paths that were pushed to, what the page has subscribed with, and the options for such a page. */
  push: async ({ server }, use) => {
    const [posts, puts] = [[], []];
    const service = createServer((request, response) => {
      posts.push(request.url);
      response.writeHead(201).end();
    }).listen(0, "127.0.0.1");
    await once(service, "listening");
    const origin = `http://127.0.0.1:${service.address().port}`;
    await server.kill();
    await server.start(["--push-origin", origin]);
    const keys = {
      p256dh: createECDH("prime256v1").generateKeys("base64url"),
      auth: randomBytes(16).toString("base64url"),
    };
    const prepare = (page) => {
      page.on("response", (response) => {
        const request = response.request();
        if (request.method() === "PUT" && request.url().endsWith("/me/push") && response.ok())
          puts.push(request.postDataJSON());
      });
      return page.addInitScript(stubSubscribing, { endpoint: `${origin}/device`, keys });
    };
    await use({ posts, puts, origin, options: { prepare, permissions: ["notifications"] } });
    service.closeAllConnections();
    service.close();
  },
});

async function turnOn(page) {
  await press(page, "Turn alerts on");
  await expect(button(page, "Turn alerts off")).toBeVisible();
}

/** Hands the page's worker a message, as the browser does once it has decrypted one. */
async function deliver(page, message) {
  const session = await page.context().newCDPSession(page);
  const found = new Promise((resolve) =>
    session.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [it] }) => it && resolve(it)),
  );
  await session.send("ServiceWorker.enable");
  await session.send("ServiceWorker.deliverPushMessage", {
    origin: new URL(page.url()).origin,
    registrationId: (await found).registrationId,
    data: JSON.stringify(message),
  });
}

const shown = (page) =>
  page.evaluate(async () =>
    (await (await navigator.serviceWorker.ready).getNotifications()).map(({ title, body, data }) => [
      title,
      body,
      data,
    ]),
  );

test("alerts start only on a press, reach a hidden page's device, and can be turned off", async ({
  visit,
  push,
}) => {
  const [fox, hare] = [await guest(visit, "Fox", "/learn", push.options), await guest(visit, "Hare")];
  await openInbox(fox);
  await expect(button(fox, "Turn alerts on")).toBeVisible();
  expect(await fox.evaluate(() => localStorage.getItem("subscribed"))).toBeNull();
  await turnOn(fox);
  expect(push.puts).toMatchObject([{ endpoint: `${push.origin}/device`, language: "en" }]);
  await setHidden(fox, true);
  await challenge(hare, fox);
  await expect.poll(() => push.posts).toEqual(["/device"]);

  await fox.goto("/account");
  const [request] = await Promise.all([fox.waitForRequest("**/me/push"), press(fox, "Turn alerts off")]);
  expect(request.method()).toBe("DELETE");
  await expect(button(fox, "Turn alerts on")).toBeVisible();
  expect(await fox.evaluate(() => localStorage.getItem("subscribed"))).toBeNull();
});

test("the subscription is sent again for a new language or token, and not for each page", async ({
  visit,
  push,
}) => {
  const page = await guest(visit, "Fox", "/account", push.options);
  const languages = () => push.puts.map(({ language }) => language).join(" ");
  await turnOn(page);
  await page.reload();
  await expect(button(page, "Turn alerts off")).toBeVisible();
  await press(page, "Русский");
  await expect.poll(languages).toBe("en ru");
  await press(page, "English");
  await expect.poll(languages).toBe("en ru en");
  await register(page, "Fox");
  await expect.poll(languages).toBe("en ru en en");
  await page.getByLabel("Password", { exact: true }).first().fill(PASSWORD);
  await page.getByLabel("New password").fill("battery staple");
  await press(page, "Change the password");
  await expect.poll(languages).toBe("en ru en en en");
});

test("a push is shown, leads to its page, and goes once it is dealt with", async ({
  visit,
  push,
  server,
}) => {
  const [fox, hare] = [await guest(visit, "Fox", "/account", push.options), await guest(visit, "Hare")];
  await turnOn(fox);
  const id = await challenge(hare, fox);
  await expect(inboxCount(fox)).toHaveText("1");
  const message = { title: "Hare challenges you", body: "Five rooms", path: `lobbies/${id}`, tag: id };
  await deliver(fox, message);
  const address = `${server.url}/lobbies/${id}`;
  await expect.poll(() => shown(fox)).toEqual([[message.title, message.body, address]]);

  // A test cannot press a notification, and the worker may open a window only after a real press.
  const [worker] = fox.context().serviceWorkers();
  const click = () =>
    worker.evaluate(async () => {
      const [notification] = await registration.getNotifications();
      return new Promise((resolve) => {
        clients.openWindow = async (url) => resolve(`open ${url}`);
        WindowClient.prototype.focus = async function () {
          resolve(`focus ${this.url}`);
        };
        const event = new NotificationEvent("notificationclick", { notification });
        dispatchEvent(Object.assign(event, { waitUntil: () => {} }));
      });
    });
  const again = async () => {
    await expect.poll(() => shown(fox)).toEqual([]);
    await deliver(fox, message);
    await expect.poll(() => shown(fox)).toHaveLength(1);
  };
  expect(await click()).toBe(`open ${address}`);
  await again();
  const tab = await fox.context().newPage();
  // The real page would close the notification itself.
  await tab.route(address, (route) => route.fulfill({ body: "The challenge" }));
  await tab.goto(address);
  expect(await click()).toBe(`focus ${address}`);
  await again();
  await ask(fox, { type: "cancel_lobby", lobby_id: id });
  await expect.poll(() => shown(fox)).toEqual([]);
});

test("the worker keeps nothing, so the page after an upgrade is the new one", async ({
  visit,
  push,
  server,
}) => {
  const page = await guest(visit, "Fox", "/account", push.options);
  await turnOn(page);
  const fromWorker = [];
  page.on("response", (response) => response.fromServiceWorker() && fromWorker.push(response.url()));
  await page.reload();
  await expect(button(page, "Turn alerts off")).toBeVisible();
  expect(await page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  expect(await page.evaluate(() => caches.keys())).toEqual([]);

  await page.goto("/healthz");
  await server.kill();
  const upgraded = createServer((_, response) => response.end("The next release"));
  await once(upgraded.listen(new URL(server.url).port, "127.0.0.1"), "listening");
  try {
    await page.goto("/account");
    await expect(page.locator("body")).toHaveText("The next release");
    expect(fromWorker).toEqual([]);
  } finally {
    upgraded.closeAllConnections();
    upgraded.close();
  }
});

test("alerts that the server refuses, or the browser blocks, are not shown as on", async ({
  visit,
  push,
  server,
}) => {
  const page = await guest(visit, "Fox", "/account", push.options);
  await server.kill();
  await server.start(["--push-origin", push.origin.replace("127.0.0.1", "localhost")]);
  await press(page, "Turn alerts on");
  await expect(page.locator("#notices")).toContainText("does not send alerts through your browser's");
  expect(await page.evaluate(() => localStorage.getItem("subscribed"))).toBeNull();
  await page.addInitScript(() => Object.defineProperty(Notification, "permission", { value: "denied" }));
  await page.reload();
  await expect(page.getByText("Your browser blocks alerts from this site.")).toBeVisible();
  await expect(button(page, "Turn alerts on")).toHaveCount(0);
});

test("alerts are not offered without HTTPS, or by a server that cannot push", async ({
  visit,
  push,
  server,
}) => {
  const lan = await visit(`${server.url.replace("127.0.0.1", "lan.test")}/account`, {
    prepare: push.options.prepare,
  });
  await register(lan, "Fox");
  await openInbox(lan);
  await expect(dialog(lan)).toContainText("Nothing is waiting for you.");
  await expect(lan.locator(".alerts")).toHaveCount(0);

  await server.kill();
  await server.start();
  const page = await guest(visit, "Hare", "/learn", push.options);
  const [answer] = await Promise.all([page.waitForResponse("**/api/v1/push"), openInbox(page)]);
  expect(await answer.json()).toEqual({ key: null });
  await api(page, "GET", "/me");
  await expect(page.locator(".alerts")).toBeEmpty();
});

test("Chromium reads the manifest, and finds nothing against installing", async ({ visit }) => {
  const page = await visit("/people");
  const session = await page.context().newCDPSession(page);
  const { errors, data } = await session.send("Page.getAppManifest");
  expect([errors, JSON.parse(data).display]).toEqual([[], "standalone"]);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  // Each test runs in a private window, from which Chromium installs no site.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});

test("the worker renews a subscription that the browser has ended", async ({ visit, push }) => {
  const [fox, hare] = [await guest(visit, "Fox", "/account", push.options), await guest(visit, "Hare")];
  await turnOn(fox);
  await fox.goto("/healthz");
  const [worker] = fox.context().serviceWorkers();
  const renewed = { endpoint: `${push.origin}/renewed`, keys: push.puts[0].keys };
  await worker.evaluate(
    (json) =>
      new Promise((waitUntil) => {
        PushManager.prototype.getSubscription = async () => null;
        PushManager.prototype.subscribe = async () => ({ toJSON: () => json });
        dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil }));
      }),
    renewed,
  );
  await challenge(hare, fox);
  await expect.poll(() => push.posts).toEqual(["/renewed"]);
});
