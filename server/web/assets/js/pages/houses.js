// The gallery.

import { context, query, url } from "../context.js";
import { el } from "../dom.js";
import { show } from "../page.js";
import { linkButton } from "../parts/forms.js";
import { heading, houseList, section } from "../parts/lists.js";
import { t } from "../words.js";

const q = query.get("q");
const search = el(
  "form",
  { class: "row copyable", role: "search", action: url("/houses") },
  el("input", {
    type: "search",
    name: "q",
    value: q,
    "aria-label": t("house-search"),
    placeholder: t("house-search"),
  }),
  el("button", {}, t("search")),
);
const lists = q
  ? [["found-houses", houseList({ q }, "no-houses-found")]]
  : [
      ["builtin-houses", houseList({ builtin: "true" }, "no-houses-found")],
      ["published-houses", houseList({ builtin: "false" }, "no-published-houses")],
      ...(context.me ? [["your-houses", houseList({ author: context.me.id }, "no-own-houses")]] : []),
    ];
const sections = await Promise.all(lists.map(async ([key, list]) => section(String(key), await list)));
show(heading(t("page-houses"), search, linkButton("draw-house", "/editor", "primary")), sections);
