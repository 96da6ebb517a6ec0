// What all the moderators' pages have: the tabs, with the count of open reports.

import { pathId, url } from "../core/context.js";
import { liveAnswer } from "../core/live.js";
import { simpleStore } from "../core/store.js";
import { setTitle } from "../core/title.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";

const TABS = ["reports", "players", "log", "invitations", "status"];

export const tab = pathId() || "reports";
export const openReportCount = simpleStore({ count: 0 });
export const refreshCount = liveAnswer(
  "count",
  "GET /moderation/open-reports",
  {},
  openReportCount.send,
).refresh;

/**
 * A player's name, as a link to what moderators know about them.
 * @param {Player} player
 */
export const dossierLink = (player) =>
  h("a", { href: url(`/moderation/players/${player.id}`) }, h("bdi", {}, playerName(player)));

/** @param {string} name */
function tabLink(name) {
  const href = url(name === "reports" ? "/moderation" : `/moderation/${name}`);
  const count = name === "reports" && h("span", { class: "count" }, openReportCount.state.count || "");
  return h("a", { class: "button", href, "aria-current": name === tab && "page" }, t(`mod-${name}`), count);
}

/**
 * Shows `store` under the tabs.
 * @template S
 * @param {import("../core/store.js").Store<S, Partial<S>>} store
 * @param {(state: S) => View} view
 */
export function showTab(store, view) {
  setTitle(`${t(`mod-${tab}`)} · ${t("page-moderation")}`);
  store.show((state) =>
    h(
      "div",
      { class: "moderation stack" },
      h("h1", {}, t("page-moderation")),
      h("nav", { class: "mod-tabs", "aria-label": t("page-moderation") }, TABS.map(tabLink)),
      view(state),
    ),
  );
  openReportCount.watch(() => store.send({}));
  refreshCount();
}
