// Finding a player, and their dossier: their chat lines, their houses and studies, and what moderators
// have done about them.

import { errorText, load } from "../core/actions.js";
import { setAddress } from "../core/address.js";
import { call, withQuery } from "../core/api.js";
import { addressQuery, url } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { dateText, playerName, shortDateText, t } from "../core/words.js";
import { loadStatus } from "../parts/buttons.js";
import { field } from "../parts/forms.js";
import { getList, pagedList } from "../parts/paging.js";
import { section, softNote } from "../parts/sections.js";
import { actButton, playerButton } from "./acts.js";
import { actRow, lineRow, tag } from "./rows.js";
import { dossierLink, showTab } from "./tabs.js";

const TYPING_MS = 250;

/** @param {PlayerEntry} entry */
const statusTags = ({ banned, moderator, silenced_until }) => [
  moderator && tag("mod-moderator"),
  banned && tag("mod-banned"),
  silenced_until && [
    " ",
    h("span", { class: "tag" }, t("mod-silenced", { date: shortDateText(silenced_until) })),
  ],
];

/** @param {PlayerEntry} entry */
const factsText = ({ player, created_at, invitation, online }) =>
  [
    t(`kind-${player.kind}`),
    online && t("presence-online"),
    t("mod-since", { date: dateText(created_at) }),
    invitation && t("mod-invited", { label: invitation }),
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {PlayerEntry} entry */
const row = (entry) =>
  h(
    "div",
    { key: entry.player.id, class: "lobby-row" },
    h(
      "span",
      {},
      h("b", {}, dossierLink(entry.player)),
      statusTags(entry),
      h("small", { class: "soft" }, factsText(entry)),
    ),
  );

export async function openSearch() {
  const first = addressQuery().get("q") ?? "";
  /** @param {string} q */
  const find = (q) => getList("players", "GET /moderation/players", { q: q.trim() });
  const store = simpleStore({ list: await find(first), isSearch: first.trim() !== "" });
  let timer = 0;
  /** @param {string} q */
  function search(q) {
    setAddress(withQuery("/moderation/players", { q }));
    load(
      "players",
      () => find(q),
      (list) => store.send({ list, isSearch: q.trim() !== "" }),
    );
  }
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    clearTimeout(timer);
    timer = window.setTimeout(() => search(target.value), TYPING_MS);
  };
  showTab(store, ({ list, isSearch }) => [
    field("mod-search", h("input", { type: "search", value: first, autocomplete: "off", oninput })),
    errorText("players") && loadStatus("players"),
    section(
      isSearch ? "mod-found" : "mod-newest",
      pagedList(list, (list) => store.send({ list }), {
        item: row,
        style: "rows",
        empty: "no-players-found",
      }),
    ),
  ]);
}

/** @param {string} key @param {View[]} items */
const listing = (key, items) =>
  section(key, items.length ? h("div", { class: "rows" }, items) : softNote("mod-none"));

/** @param {string} id */
export async function openDossier(id) {
  const getDossier = () => call("GET /moderation/players/{id}", { path: { id } });
  const store = simpleStore({ file: await getDossier() });
  const actContext = { onAct: () => load("file", getDossier, (file) => store.send({ file })) };
  /**
   * A house or a study, with the button that hides it.
   * @param {Act["kind"]} hiding
   * @param {{id: string, name: string, hidden: boolean}} thing
   * @param {string | false} path Where a moderator can look at it, if anywhere.
   */
  const thingRow = (hiding, { id, name, hidden }, path) =>
    h(
      "div",
      { key: id, class: "lobby-row" },
      h(
        "span",
        {},
        path ? h("a", { href: url(path) }, h("bdi", {}, name)) : h("bdi", {}, name),
        hidden && tag("mod-hidden"),
      ),
      actButton(actContext, hiding, id, {
        words: t("mod-hide"),
        label: t("mod-hide-this", { what: name }),
        off: hidden,
      }),
    );
  showTab(store, ({ file }) => {
    const { player } = file;
    const canAct = !file.moderator && player.kind !== "computer" && player.kind !== "deleted";
    return [
      h(
        "section",
        { class: "mod-card stack tight" },
        h(
          "h2",
          {},
          h("a", { href: url(`/players/${player.id}`) }, h("bdi", {}, playerName(player))),
          statusTags(file),
        ),
        h("p", { class: "soft" }, factsText(file)),
        canAct &&
          h(
            "div",
            { class: "row" },
            playerButton(actContext, "rename", player),
            playerButton(actContext, "silence", player),
            player.kind !== "guest" && playerButton(actContext, "reset_password", player),
            playerButton(actContext, "ban", player, { off: file.banned }),
          ),
        errorText("file") && loadStatus("file"),
      ),
      listing(
        "mod-lines",
        file.lines.map((line) => lineRow(actContext, line)),
      ),
      listing(
        "page-houses",
        file.houses.map((house) => thingRow("hide_house", house, !house.hidden && `/houses/${house.id}`)),
      ),
      listing(
        "mod-studies",
        file.studies.map(({ id, title, hidden }) =>
          thingRow("hide_study", { id, name: title, hidden }, `/studies/${id}`),
        ),
      ),
      listing(
        "mod-acts",
        file.acts.map((act) => actRow(actContext, act)),
      ),
    ];
  });
}
