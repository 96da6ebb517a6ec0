// What all the moderators' pages have: the tabs, with the count of open reports.

import { isPending, load } from "../core/actions.js";
import { call } from "../core/api.js";
import { pathId, url } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { setTitle } from "../core/title.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";

const POLL_MS = 20_000;
const TABS = ["reports", "players", "log", "invitations", "status"];

export const tab = pathId() || "reports";
export const siteStatus = simpleStore({ status: /** @type {SiteStatus | null} */ (null) });

export const refreshStatus = () =>
  load(
    "status",
    () => call("GET /moderation/status"),
    (status) => siteStatus.send({ status }),
  );

/**
 * A player's name, as a link to what moderators know about them.
 * @param {Player} player
 */
export const dossierLink = (player) =>
  h("a", { href: url(`/moderation/players/${player.id}`) }, h("bdi", {}, playerName(player)));

/** @param {string} name */
function tabLink(name) {
  const href = url(name === "reports" ? "/moderation" : `/moderation/${name}`);
  const count =
    name === "reports" && h("span", { class: "count" }, siteStatus.state.status?.open_reports || "");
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
  siteStatus.watch(() => store.send({}));
  const poll = () => {
    if (!document.hidden && !isPending("status")) refreshStatus();
  };
  store.scope.every(POLL_MS, poll);
  store.scope.onVisible(poll);
  refreshStatus();
}
