// The queue of reports. One that has been dealt with keeps its place, with what was done, until the
// page is opened again.

import { query, url } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { classes, h } from "../core/view.js";
import { dateText, t } from "../core/words.js";
import { getList, pagedList, reloadList } from "../parts/paging.js";
import { actButton, playerButton } from "./acts.js";
import { fileLink, showTab, site } from "./frame.js";
import { actRow, lineRow, tag } from "./rows.js";

/** @typedef {import("./acts.js").Desk} Desk */

/**
 * `report` as it is after an act, or its undoing, on the card of `origin`. Reports of the same thing
 * close and open together.
 * @param {Complaint} report
 * @param {Complaint} origin
 * @param {Act | null} act
 * @param {boolean} closes Whether the request named `origin`.
 * @returns {Complaint}
 */
function after(report, origin, act, closes) {
  const hides = (/** @type {string} */ id, /** @type {boolean} */ was) =>
    act?.kind.startsWith("hide_") && act.target_id === id ? !act.undone : was;
  const isAlike = report.subject === origin.subject && report.subject_id === origin.subject_id;
  const reopens = act?.kind === "close_report" && act.undone;
  return {
    ...report,
    closed: isAlike ? closes || (report.closed && !reopens) : report.closed,
    hidden: hides(report.subject_id, report.hidden),
    context: report.context.map((line) => ({ ...line, hidden: hides(line.id, line.hidden) })),
  };
}

/**
 * An act takes the place of an earlier one of its kind, which then cannot be undone.
 * @param {Act[]} acts
 * @param {Act} act
 */
function withAct(acts, act) {
  if (acts.some(({ id }) => id === act.id)) return acts.map((old) => (old.id === act.id ? act : old));
  const isReplaced = (/** @type {Act} */ old) => old.kind === act.kind && old.target_id === act.target_id;
  return [...acts.map((old) => (isReplaced(old) ? { ...old, can_undo: false } : old)), act];
}

/**
 * @param {Complaint} report
 * @param {Desk} desk
 * @param {Desk} aside For acts that leave the report open.
 * @param {Act[]} acts
 */
function card(report, desk, aside, acts) {
  const { id, subject, subject_id, player, reporter, quote, note, closed, hidden, context } = report;
  const isInContext = context.some((line) => line.id === subject_id);
  const hiding = subject === "message" ? "hide_message" : subject === "house" && "hide_house";
  const isGone = player.kind === "deleted";
  return h(
    "article",
    { key: id, class: classes("mod-card stack tight", closed && "closed") },
    h("h2", {}, t(`subject-${subject}`), " · ", fileLink(player), closed && tag("mod-closed")),
    !isInContext &&
      (subject !== "player" || quote !== player.name) &&
      h(
        "blockquote",
        { class: "quote", dir: "auto" },
        subject === "house" && !hidden ? h("a", { href: url(`/houses/${subject_id}`) }, quote) : quote,
        hidden && tag("mod-hidden"),
      ),
    context.length > 0 &&
      h(
        "div",
        {},
        context.map((line) => lineRow(aside, line, line.id === subject_id)),
      ),
    h(
      "p",
      {},
      h(
        "span",
        { class: "soft" },
        t("mod-reporter"),
        " ",
        fileLink(reporter),
        ` · ${dateText(report.created_at)}`,
      ),
      note && h("span", { class: "mod-note", dir: "auto" }, note),
    ),
    h(
      "div",
      { class: "row" },
      hiding && actButton(desk, hiding, subject_id, { style: "primary", off: hidden }),
      subject === "name" && playerButton(desk, "rename", player, { style: "primary", off: isGone }),
      (subject === "message" || subject === "player") &&
        playerButton(desk, "silence", player, { off: isGone }),
      playerButton(desk, "ban", player, { off: isGone }),
      actButton(desk, "close_report", id, { off: closed }),
    ),
    acts.length > 0 &&
      h(
        "div",
        { class: "rows" },
        acts.map((act) => actRow(aside, act)),
      ),
  );
}

export async function openReports() {
  const closed = query().get("closed") === "true";
  const store = simpleStore({
    list: await getList("reports", "GET /moderation/reports", { closed: String(closed) }),
    /** What has been done on this page, by report. */
    acts: /** @type {Record<string, Act[]>} */ ({}),
  });

  /**
   * @param {Complaint} origin
   * @param {Act | null} act
   * @param {boolean} closes
   */
  function note(origin, act, closes) {
    const { list, acts } = store.state;
    store.send({
      list: { ...list, items: list.items.map((report) => after(report, origin, act, closes)) },
      acts: act ? { ...acts, [origin.id]: withAct(acts[origin.id] ?? [], act) } : acts,
    });
  }

  const item = (/** @type {Complaint} */ report) =>
    card(
      report,
      { reportId: report.id, onAct: (act) => note(report, act, true) },
      { onAct: (act) => note(report, act, false) },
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
  site.watch(() => {
    const { list } = store.state;
    if (!closed && !list.items.length && site.state.status?.open_reports) {
      reloadList(list, (list) => store.send({ list }));
    }
  });
}
