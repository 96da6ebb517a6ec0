// The queue of reports. One that has been dealt with keeps its place, with what was done, until the
// page is opened again.

import { addressQuery, url } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { classes, h } from "../core/view.js";
import { dateText, t } from "../core/words.js";
import { getList, pagedList, reloadList } from "../parts/paging.js";
import { actButton, playerButton } from "./acts.js";
import { actRow, lineRow, tag } from "./rows.js";
import { dossierLink, openReportCount, showTab } from "./tabs.js";

/** @typedef {import("./acts.js").ActContext} ActContext */

/**
 * The act that hides each subject which can be hidden.
 * @type {Partial<Record<AbuseReport["subject"], Act["kind"]>>}
 */
const HIDING_ACTS = { message: "hide_message", house: "hide_house", study: "hide_study" };

/**
 * How `report` looks once an act has been made or undone on the card of the report `origin`. Reports of the
 * same thing close and reopen together.
 * @param {AbuseReport} report
 * @param {AbuseReport} origin
 * @param {Act | null} act
 * @param {boolean} closes Whether the act has closed `origin`.
 * @returns {AbuseReport}
 */
function reportAfterAct(report, origin, act, closes) {
  const isHiddenNow = (/** @type {string} */ id, /** @type {boolean} */ was) =>
    act?.kind.startsWith("hide_") && act.target_id === id ? !act.undone : was;
  const isAlike = report.subject === origin.subject && report.subject_id === origin.subject_id;
  const reopens = act?.kind === "close_report" && act.undone;
  return {
    ...report,
    closed: isAlike ? closes || (report.closed && !reopens) : report.closed,
    hidden: isHiddenNow(report.subject_id, report.hidden),
    context: report.context.map((line) => ({ ...line, hidden: isHiddenNow(line.id, line.hidden) })),
  };
}

/**
 * Adds or updates an act in a list. It supersedes an earlier act of the same kind on the same target, which
 * can then no longer be undone.
 * @param {Act[]} acts
 * @param {Act} act
 */
function withAct(acts, act) {
  if (acts.some(({ id }) => id === act.id)) return acts.map((old) => (old.id === act.id ? act : old));
  const isReplaced = (/** @type {Act} */ old) => old.kind === act.kind && old.target_id === act.target_id;
  return [...acts.map((old) => (isReplaced(old) ? { ...old, can_undo: false } : old)), act];
}

/**
 * @param {AbuseReport} report
 * @param {ActContext} closing For acts that close the report.
 * @param {ActContext} notClosing For acts that leave the report open.
 * @param {Act[]} acts
 */
function card(report, closing, notClosing, acts) {
  const { id, subject, subject_id, player, reporter, quote, note, closed, hidden, context } = report;
  const isInContext = context.some((line) => line.id === subject_id);
  const hiding = HIDING_ACTS[subject];
  const isGone = player.kind === "deleted";
  return h(
    "article",
    { key: id, class: classes("mod-card stack tight", closed && "closed") },
    h("h2", {}, t(`subject-${subject}`), " · ", dossierLink(player), closed && tag("mod-closed")),
    !isInContext &&
      (subject !== "player" || quote !== player.name) &&
      h(
        "blockquote",
        { class: "quote", dir: "auto" },
        subject === "house" && !hidden ? h("a", { href: url(`/houses/${subject_id}`) }, quote) : quote,
        hidden && tag("mod-hidden"),
      ),
    subject === "study" && h("p", {}, h("a", { href: url(`/studies/${subject_id}`) }, t("mod-open-study"))),
    context.length > 0 &&
      h(
        "div",
        {},
        context.map((line) => lineRow(notClosing, line, line.id === subject_id)),
      ),
    h(
      "p",
      {},
      h(
        "span",
        { class: "soft" },
        t("mod-reporter"),
        " ",
        dossierLink(reporter),
        ` · ${dateText(report.created_at)}`,
      ),
      note && h("span", { class: "mod-note", dir: "auto" }, note),
    ),
    h(
      "div",
      { class: "row" },
      hiding && actButton(closing, hiding, subject_id, { style: "primary", off: hidden }),
      subject === "name" && playerButton(closing, "rename", player, { style: "primary", off: isGone }),
      ["message", "study", "player"].includes(subject) &&
        playerButton(closing, "silence", player, { off: isGone }),
      playerButton(closing, "ban", player, { off: isGone }),
      actButton(closing, "close_report", id, { off: closed }),
    ),
    acts.length > 0 &&
      h(
        "div",
        { class: "rows" },
        acts.map((act) => actRow(notClosing, act)),
      ),
  );
}

export async function openReports() {
  const closed = addressQuery().get("closed") === "true";
  const store = simpleStore({
    list: await getList("reports", "GET /moderation/reports", { closed: String(closed) }),
    /** What has been done on this page, by report. */
    acts: /** @type {Record<string, Act[]>} */ ({}),
  });

  /**
   * @param {AbuseReport} origin
   * @param {Act | null} act
   * @param {boolean} closes
   */
  function recordAct(origin, act, closes) {
    const { list, acts } = store.state;
    store.send({
      list: { ...list, items: list.items.map((report) => reportAfterAct(report, origin, act, closes)) },
      acts: act ? { ...acts, [origin.id]: withAct(acts[origin.id] ?? [], act) } : acts,
    });
  }

  const item = (/** @type {AbuseReport} */ report) =>
    card(
      report,
      { reportId: report.id, onAct: (act) => recordAct(report, act, true) },
      { onAct: (act) => recordAct(report, act, false) },
      store.state.acts[report.id] ?? [],
    );
  showTab(store, ({ list }) => [
    pagedList(list, (list) => store.send({ list }), {
      item,
      style: "stack",
      empty: closed ? "mod-no-closed" : "mod-no-reports",
    }),
    h(
      "p",
      {},
      h(
        "a",
        { href: url(closed ? "/moderation" : "/moderation?closed=true") },
        t(closed ? "mod-show-open" : "mod-show-closed"),
      ),
    ),
  ]);
  // With nothing on the screen, new reports can come in without moving anything.
  openReportCount.watch(() => {
    const { list } = store.state;
    if (!closed && !list.items.length && openReportCount.state.count) {
      reloadList(list, (list) => store.send({ list }));
    }
  });
}
