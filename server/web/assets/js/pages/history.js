// Every game, filtered. The filters are in the address.

import { get, getHouse } from "../api.js";
import { context, query, url } from "../context.js";
import { el } from "../dom.js";
import { show } from "../page.js";
import { field, linkButton, select, valuesOf } from "../parts/forms.js";
import { gameList, heading } from "../parts/lists.js";
import { knownHouses } from "../parts/setup.js";
import { playerName, t } from "../words.js";

const REASONS = ["caught", "escaped", "trapped", "cornered", "resigned", "timeout", "abandoned", "aborted"];
const params = Object.fromEntries(
  ["player", "house", "status", "result"].map((name) => [name, query.get(name)]),
);

const players = [["", t("filter-anybody")], ...(context.me ? [[context.me.id, t("filter-me")]] : [])];
if (params.player && params.player !== context.me?.id)
  players.push([params.player, playerName(await get(`/players/${encodeURIComponent(params.player)}`))]);
const houses = await knownHouses(params.house ? await getHouse(params.house) : undefined);
const any = ["", t("filter-any")];
const results = [
  ...(params.player ? ["won", "lost"].map((result) => [result, t(`filter-${result}`)]) : []),
  ...["gangster", "sheriff"].map((role) => [role, t("winner", { role })]),
  ...REASONS.map((reason) => [reason, t(`reason-${reason}`)]),
];

const filters = el(
  "form",
  { class: "filters" },
  field("filter-player", select("player", players, params.player)),
  field(
    "house",
    select("house", [any, ...[...houses.values()].map((house) => [house.id, house.name])], params.house),
  ),
  field(
    "filter-status",
    select("status", [any, ["live", t("game-live")], ["finished", t("filter-finished")]], params.status),
  ),
  field("filter-result", select("result", [any, ...results], params.result)),
);
const list = el("div", {}, await gameList(params));
filters.addEventListener("change", async () => {
  const values = valuesOf(filters);
  if (!values.player && ["won", "lost"].includes(values.result)) values.result = "";
  const address = url(`/games?${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}`);
  // Another player changes what the other filters offer.
  if (values.player !== (params.player ?? "")) return location.assign(address);
  history.pushState(null, "", address);
  list.replaceChildren(await gameList(values));
});
addEventListener("popstate", () => location.reload());
show(heading(t("page-history"), linkButton("page-record", "/records")), filters, list);
