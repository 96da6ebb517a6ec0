// What every page has: the header's controls, the inbox, and somewhere for refusals to go.

import { act, persist } from "./core/actions.js";
import { reload } from "./core/address.js";
import { Refusal } from "./core/api.js";
import { context } from "./core/context.js";
import { checkIdentity } from "./core/identity.js";
import { notify } from "./core/notices.js";
import { setCookie } from "./core/storage.js";
import { byId, draw, h } from "./core/view.js";
import { playerName, t } from "./core/words.js";
import { makeWay } from "./entry/person.js";
// Not a script of its own: Safari runs the second of two too early if they share a module that awaits.
import "./inbox/main.js";
import { confirm } from "./parts/dialog.js";

/**
 * What a page cannot be shown without. It is asked for until it comes, or is refused for good.
 * @template T
 * @param {() => Promise<T>} read
 */
export const need = (read) => persist(read, (refusal) => notify(refusal.message));

/**
 * A refusal that nobody catches is shown, so handlers need no `catch` of their own.
 * @param {unknown} error
 * @param {Event} event
 */
function showRefusal(error, event) {
  if (!(error instanceof Refusal)) return;
  event.preventDefault();
  if (error.problem.code === "token_required") checkIdentity();
  if (byId("main").querySelector(":scope > :not(noscript)")) return notify(error.message);
  const retry = h("button", { class: "primary", onclick: reload }, t("try-again"));
  const words = [h("h1", {}, t("page-failed")), h("p", {}, error.message)];
  draw(byId("main"), h("section", { class: "empty" }, words, retry));
}

addEventListener("unhandledrejection", (event) => showRefusal(event.reason, event));
addEventListener("error", (event) => showRefusal(event.error, event));
addEventListener("pageshow", (event) => event.persisted && reload());

// Pages keep their state after the `#`, which following this link would replace.
document.querySelector(".skip")?.addEventListener("click", (event) => {
  event.preventDefault();
  byId("main").focus();
});

byId("menu-button").addEventListener("click", () => {
  byId("menu-button").setAttribute("aria-expanded", String(byId("menu").classList.toggle("open")));
});

// A guest is back with one tap, but a slip would cost an account its password.
byId("not-me-button").addEventListener("click", () =>
  act("not-me", async () => {
    const { me } = context;
    if (!me) return;
    if (
      me.kind === "guest" ||
      (await confirm(t("sign-out-question", { name: playerName(me) }), t("sign-out")))
    ) {
      await makeWay();
    }
  }),
);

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

// The server sends these as pending, since on a slow link they show long before they work.
for (const control of document.querySelectorAll(".masthead button")) {
  control.removeAttribute("aria-busy");
  control.removeAttribute("aria-disabled");
}
