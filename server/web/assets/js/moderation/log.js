// All that moderators and the operator have done, the latest first.

import { simpleStore } from "../core/store.js";
import { getList, pagedList, reloadList } from "../parts/paging.js";
import { actRow } from "./rows.js";
import { showTab } from "./tabs.js";

export async function openLog() {
  const store = simpleStore({ list: await getList("acts", "GET /moderation/acts") });
  const show = (/** @type {typeof store.state.list} */ list) => store.send({ list });
  const actContext = { onAct: () => reloadList(store.state.list, show) };
  showTab(store, ({ list }) =>
    pagedList(list, show, { item: (act) => actRow(actContext, act), style: "rows", empty: "mod-none" }),
  );
}
