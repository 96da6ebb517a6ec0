// The inbox on every page: the header's count, the news, and the calls.

import { act } from "../core/actions.js";
import { isLeaving } from "../core/address.js";
import { context, url } from "../core/context.js";
import { checkIdentity, whenPlayer } from "../core/identity.js";
import { pageLink } from "../core/link.js";
import { notify } from "../core/notices.js";
import { ignorePresses } from "../core/taps.js";
import { markTitle } from "../core/title.js";
import { byId, h } from "../core/view.js";
import { t } from "../core/words.js";
import { playSound } from "../parts/sounds.js";
import { closeAlertsBut, renewAlerts } from "./alerts.js";
import { reportAttention } from "./attention.js";
import { callBanner, watchForCalls } from "./calling.js";
import { entryPath, entryText, openInbox } from "./list.js";
import { arrivals, callingGame, cannotWait, inboxEntries, isUrgent, waitingCount } from "./state.js";
import { inbox, summon } from "./store.js";

/** @typedef {import("./state.js").InboxState} InboxState */

/** @param {InboxState} state */
function showCount(state) {
  const waiting = waitingCount(state);
  const bell = byId("inbox-button");
  const badge = byId("inbox-count");
  badge.textContent = waiting ? String(waiting) : "";
  badge.classList.toggle("urgent", isUrgent(state));
  bell.setAttribute("aria-label", waiting ? t("inbox-count", { count: waiting }) : t("inbox"));
  markTitle(
    [waiting && `(${waiting})`, callingGame(state) && `${t("call-title")} ·`].filter(Boolean).join(" "),
  );
}

/**
 * A timed game needs no notice, since it calls the reader.
 * @param {import("./state.js").Entry} entry
 */
const deservesNotice = (entry) => !("game_id" in entry) || entry.kind === "rematch" || !cannotWait(entry);

/**
 * Shows a notice of what has just come into the inbox, unless the reader's clock may be running.
 * @param {InboxState} before
 * @param {InboxState} after
 */
function notifyOfArrivals(before, after) {
  const news = arrivals(before, after).find(deservesNotice);
  if (!news || after.shown.playingTimed || isLeaving()) return;
  // The turn may be in a game that is being played in another tab.
  if (!document.hidden || news.kind !== "your_turn") playSound("offer");
  if (document.querySelector("dialog[open] .inbox")) return;
  const drawn = (/** @type {Element} */ element) => ignorePresses(element);
  notify(h("a", { href: url(entryPath(news)), drawn }, entryText(news)));
}

byId("inbox-button").addEventListener("click", () => act("inbox", openInbox));
inbox.show(callBanner, byId("call"));
watchForCalls();
inbox.watch((before) => {
  const { state } = inbox;
  showCount(state);
  notifyOfArrivals(before, state);
  if (state.inbox) closeAlertsBut(inboxEntries(state).map(({ id }) => id));
});

whenPlayer(() => {
  if (context.outside) return;
  const link = pageLink();
  reportAttention(link);
  link.onOpen(() => link.send({ type: "watch_inbox" }));
  link.on("inbox", inbox.send);
  // If the token was revoked just after the page was sent, the socket has opened as a visitor's.
  link.on("error", ({ code }) => code === "token_required" && checkIdentity());
  link.on("game_ready", ({ game_id, timed }) => timed && summon(game_id));
  renewAlerts();
});
