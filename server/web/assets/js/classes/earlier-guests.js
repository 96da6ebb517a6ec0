// Counting what a child did as a guest, before there was a class, as that pupil's.

import { act } from "../core/actions.js";
import { call } from "../core/api.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { openDialog } from "../parts/dialog.js";
import { softNote } from "../parts/sections.js";

/** @param {Schemas["Class"]} schoolClass */
export async function openEarlierGuests({ id, pupils }) {
  const store = simpleStore(await call("GET /classes/{id}/guests", { path: { id } }));

  /** The choice goes back if it could not be saved. @param {string} guest @param {string} pupil_id */
  const attach = (guest, pupil_id) =>
    act(`attach ${guest}`, async () => {
      const path = { id, guest };
      if (pupil_id) await call("PUT /classes/{id}/guests/{guest}", { path, body: { pupil_id } });
      else await call("DELETE /classes/{id}/guests/{guest}", { path });
      const items = store.state.items.map((it) => (it.id === guest ? { ...it, pupil_id } : it));
      store.send({ items });
    });

  /** @param {Schemas["EarlierGuest"]} guest */
  function row({ id: guest, names, titles, pupil_id }) {
    const name = names.filter(Boolean).join(" / ");
    const choice = h(
      "select",
      {
        ".value": pupil_id ?? "",
        "aria-label": t("class-guest-is", { name }),
        onchange: ({ target }) => attach(guest, target.value),
      },
      h("option", { value: "" }, t("class-guest-nobody")),
      pupils.map((pupil) => h("option", { key: pupil.player.id, value: pupil.player.id }, pupil.name)),
    );
    const about = h("span", {}, h("bdi", {}, name), h("small", { class: "soft" }, titles.join(" · ")));
    return h("div", { key: guest, class: "lobby-row earlier-guest" }, about, choice);
  }

  await openDialog(t("class-guests"), store, ({ items }, close) =>
    h(
      "div",
      { class: "stack" },
      softNote(items.length ? "class-guests-note" : "class-no-guests"),
      h("div", { class: "rows" }, items.map(row)),
      h("div", { class: "row end" }, h("button", { onclick: () => close() }, t("close"))),
    ),
  );
}
