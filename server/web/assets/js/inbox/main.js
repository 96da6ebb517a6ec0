// The inbox on every page: the header's count, the news, and the calls.

import { act } from "../core/actions.js";
import { isLeaving } from "../core/address.js";
import { context, url } from "../core/context.js";
import { whenPlayer } from "../core/identity.js";
import { pageLink } from "../core/link.js";
import { notify } from "../core/notices.js";
import { rest } from "../core/taps.js";
import { markTitle } from "../core/title.js";
import { byId, h } from "../core/view.js";
import { t } from "../core/words.js";
import { play } from "../parts/sounds.js";
import { closeAlertsBut, renewAlerts } from "./alerts.js";
import { reportAttention } from "./attention.js";
import { callBanner, heedCalls } from "./call.js";
import { openInbox, pathOf, sentence } from "./list.js";
import { arrivals, callOf, count, entries, isTimed, isUrgent } from "./state.js";
import { inbox, summon } from "./store.js";

/** @typedef {import("./state.js").Waiting} Waiting */

/** @param {Waiting} state */
function showCount(state) {
  const waiting = count(state);
  const bell = byId("inbox-button");
  const badge = byId("inbox-count");
  badge.textContent = waiting ? String(waiting) : "";
  badge.classList.toggle("urgent", isUrgent(state));
  bell.setAttribute("aria-label", waiting ? t("inbox-count", { count: waiting }) : t("inbox"));
  markTitle([waiting && `(${waiting})`, callOf(state) && `${t("call-title")} ·`].filter(Boolean).join(" "));
}

/**
 * A timed game has its call, and the computer can wait.
 * @param {import("./state.js").Entry} entry
 */
const isNews = (entry) =>
  !("game_id" in entry) ||
  entry.kind === "rematch" ||
  (!isTimed(entry) && entry.opponent.kind !== "computer");

/**
 * Nothing interrupts a player whose clock may be running.
 * @param {Waiting} before
 * @param {Waiting} after
 */
function tellNews(before, after) {
  const news = arrivals(before, after).find(isNews);
  if (!news || after.table.racing || isLeaving()) return;
  // The turn may be in a game that is being played in another tab.
  if (!document.hidden || news.kind !== "your_turn") play("offer");
  if (document.querySelector("dialog[open] .inbox")) return;
  const drawn = (/** @type {Element} */ element) => rest(element);
  notify(h("a", { href: url(pathOf(news)), drawn }, sentence(news)));
}

byId("inbox-button").addEventListener("click", () => act("inbox", openInbox));
inbox.show(callBanner, byId("call"));
heedCalls();
inbox.watch((before) => {
  const { state } = inbox;
  showCount(state);
  tellNews(before, state);
  if (state.inbox) closeAlertsBut(entries(state).map(({ id }) => id));
});

whenPlayer(() => {
  if (context.outside) return;
  const link = pageLink();
  reportAttention(link);
  link.onOpen(() => link.send({ type: "watch_inbox" }));
  link.on("inbox", inbox.send);
  link.on("game_ready", ({ game_id, timed }) => timed && summon(game_id));
  renewAlerts();
});
