// The dialog that shows a pass, for another device to scan or type.

import { withQuery } from "../core/api.js";
import { url } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { getAddress, makePass, tournamentPath } from "./api.js";
import { codeText } from "./words.js";

/** @param {string} id @param {Player} [player] Whose seat it gives. Without one, it makes an organiser. */
export async function showPass(id, player) {
  const [pass, address] = await Promise.all([makePass(id, player?.id), getAddress(id)]);
  const title = player ? t("seat-of", { name: playerName(player) }) : t("other-device");
  const qr = url(withQuery(tournamentPath(id, "qr.svg"), { pass: pass.code }));
  await openDialog(title, simpleStore({}), (_, close) =>
    h(
      "div",
      { class: "stack pass" },
      h("p", {}, t("pass-how", { address: address.join })),
      address.local_only && h("p", { class: "warning" }, t("only-this-computer")),
      h("img", { class: "qr", src: qr, alt: t("qr-code"), width: 200, height: 200 }),
      h("p", { class: "digits" }, codeText(pass.code)),
      h(
        "p",
        { class: "soft" },
        t("pass-lasts", { minutes: Math.round(pass.lasts_s / 60) }),
        " ",
        t(player ? "pass-seat-note" : "pass-organiser-note"),
      ),
      h(
        "div",
        { class: "row end" },
        button("close", () => close()),
      ),
    ),
  );
}
