// All that moderators and the operator have done, the latest first.

import { simpleStore } from "../core/store.js";
import { pagedList } from "../parts/paging.js";
import { showTab } from "./frame.js";
import { getItems, reread } from "./lists.js";
import { actRow } from "./rows.js";

export async function openLog() {
  const store = simpleStore({ list: /** @type {import("./lists.js").List<Act>} */ (await getItems("acts")) });
  const show = (/** @type {typeof store.state.list} */ list) => store.send({ list });
  const desk = { onAct: () => reread(store.state.list, show) };
  showTab(store, ({ list }) =>
    pagedList(list, show, { item: (act) => actRow(desk, act), style: "rows", empty: "mod-none" }),
  );
}
