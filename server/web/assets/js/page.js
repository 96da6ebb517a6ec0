// What every page has: the header's controls, notices, and a place for its content.

import { Refusal } from "./api.js";
import { context, roleIn, url } from "./context.js";
import { byId, el, fill } from "./dom.js";
import { t } from "./words.js";

const NOTICE_MS = 7000;

/** @param {(import("./dom.js").Child | import("./dom.js").Child[])[]} children */
export const show = (...children) => fill(byId("main"), ...children);

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · ${t("game-title")}`;
}

/** Shows a passing notice. @param {import("./dom.js").Child[]} children */
export function notify(...children) {
  const notice = el("p", {}, ...children);
  fill(byId("notices"), notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/** Says something to screen readers alone. @param {string} sentence */
export function announce(sentence) {
  const announcer = byId("announcer");
  fill(announcer, [...announcer.children].slice(-2), el("p", {}, sentence));
}

/**
 * Goes to a game of the reader's that has started elsewhere, or only offers it if they are busy.
 * @param {Game} game
 * @param {boolean} [busy]
 */
export function takeSeat(game, busy) {
  if (!roleIn(game) || game.result || game.moves.length > 1) return;
  const href = url(`/games/${game.id}`);
  if (busy) notify(el("a", { href }, t("game-started")));
  else location.assign(href);
}

/** @param {string} name @param {string} value */
function setCookie(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, which a LAN lacks.
  document.cookie = `catchme_${name}=${value}; Max-Age=31536000; Path=${context.base || "/"}; SameSite=Lax`;
}

/** A refusal that nobody catches is shown, so handlers need no `catch` of their own. @param {unknown} error @param {Event} event */
function showRefusal(error, event) {
  if (!(error instanceof Refusal)) return;
  event.preventDefault();
  if (byId("main").querySelector(":not(noscript)")) return notify(error.message);
  const retry = el("button", { class: "primary", onclick: () => location.reload() }, t("try-again"));
  show(el("section", { class: "empty" }, el("h1", {}, t("page-failed")), el("p", {}, error.message), retry));
}

addEventListener("unhandledrejection", (event) => showRefusal(event.reason, event));
addEventListener("error", (event) => showRefusal(event.error, event));
addEventListener("pageshow", (event) => event.persisted && location.reload());

byId("menu-button").addEventListener("click", () => {
  byId("menu-button").setAttribute("aria-expanded", String(byId("menu").classList.toggle("open")));
});

byId("language-button").addEventListener("click", () => {
  setCookie("language", byId("language-button").lang);
  location.reload();
});

byId("theme-button").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const isDark =
    dataset.theme === "auto" ? matchMedia("(prefers-color-scheme: dark)").matches : dataset.theme === "dark";
  dataset.theme = isDark ? "light" : "dark";
  setCookie("theme", dataset.theme);
});
