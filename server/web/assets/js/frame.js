// What every page has: the header's controls, the inbox, the wait for an opponent, and the showing of errors.
// Every page imports this module.

import { act, readWithRetries } from "./core/actions.js";
import { reload } from "./core/address.js";
import { Refusal } from "./core/api.js";
import { context, hasAccount } from "./core/context.js";
import { checkIdentity, whenPlayer } from "./core/identity.js";
import { notify } from "./core/notices.js";
import { setCookie } from "./core/storage.js";
import { byId, draw, h } from "./core/view.js";
import { playerName, t } from "./core/words.js";
import { signOutAndReload } from "./entry/person.js";
// The inbox is imported, and is not a second script of the page. Safari runs the second of two scripts too
// early if they share a module that has a top-level `await`.
import "./inbox/main.js";
import { keepWaiting } from "./lobby/wait.js";
import { showWaitStrip } from "./lobby/wait-strip.js";
import { confirm } from "./parts/dialog.js";

/**
 * Reads something that the page cannot be shown without. It retries after temporary errors, and shows
 * each.
 * @template T
 * @param {() => Promise<T>} read
 */
export const mustLoad = (read) => readWithRetries(read, showRetry);

/** @param {Refusal} refusal */
function showRetry({ message }) {
  const status = document.getElementById("loading-status");
  if (status) status.textContent = `${message} ${t("retrying")}`;
  else notify(message);
}

/**
 * Shows a refusal that nobody has caught, so handlers need no `catch` of their own. It is a notice, or the
 * whole page if nothing has been drawn yet.
 * @param {unknown} error
 * @param {Event} event
 */
function showRefusal(error, event) {
  if (!(error instanceof Refusal)) return;
  event.preventDefault();
  if (error.problem.code === "token_required") checkIdentity();
  const isPageDrawn = byId("main").querySelector(":scope > :not(noscript, #loading)");
  if (isPageDrawn) return notify(error.message);
  const retry = h("button", { class: "primary", onclick: reload }, t("try-again"));
  const words = [h("h1", {}, t("page-failed")), h("p", {}, error.message)];
  draw(byId("main"), h("section", { class: "empty" }, words, retry));
}

addEventListener("unhandledrejection", (event) => showRefusal(event.reason, event));
addEventListener("error", (event) => showRefusal(event.error, event));
// A page that the back button brings out of the browser's cache is out of date.
addEventListener("pageshow", (event) => event.persisted && reload());

whenPlayer(() => {
  if (context.outside) return;
  keepWaiting();
  showWaitStrip();
});

// The "skip to content" link must not be followed, since pages keep their state after the `#`.
document.querySelector(".skip")?.addEventListener("click", (event) => {
  event.preventDefault();
  byId("main").focus();
});

byId("menu-button").addEventListener("click", () => {
  const isOpen = byId("menu").classList.toggle("open");
  byId("menu-button").setAttribute("aria-expanded", String(isOpen));
});

/** A guest or a pupil can come back with a tap. An account would need its password, so it is asked first. */
async function passDeviceOn() {
  const { me } = context;
  if (!me) return;
  const question = t("sign-out-question", { name: playerName(me) });
  if (!hasAccount() || (await confirm(question, t("sign-out")))) await signOutAndReload();
}

for (const control of document.querySelectorAll("#not-me-button, #hand-over-button")) {
  control.addEventListener("click", () => act("not-me", passDeviceOn));
}

byId("language-button").addEventListener("click", () => {
  setCookie("language", byId("language-button").lang);
  reload();
});

byId("theme-button").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const isDark =
    dataset.theme === "auto" ? matchMedia("(prefers-color-scheme: dark)").matches : dataset.theme === "dark";
  dataset.theme = isDark ? "light" : "dark";
  setCookie("theme", dataset.theme);
});

// The header's buttons arrive disabled, since on a slow link they show long before this script has run.
for (const control of document.querySelectorAll(".masthead button")) {
  control.removeAttribute("aria-busy");
  control.removeAttribute("aria-disabled");
}
