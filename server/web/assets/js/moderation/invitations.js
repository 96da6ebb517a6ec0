// Invitations to the site: making, handing out and revoking them.

import { call } from "../core/api.js";
import { context, url, urlForOthers } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { classes, h } from "../core/view.js";
import { dateText, t } from "../core/words.js";
import { button, copyable } from "../parts/buttons.js";
import { confirm, openDialog } from "../parts/dialog.js";
import { field, form } from "../parts/forms.js";
import { getList, pagedList, reloadList } from "../parts/paging.js";
import { softNote } from "../parts/sections.js";
import { makeAct, undoButton } from "./acts.js";
import { tag } from "./rows.js";
import { showTab } from "./tabs.js";

/** @param {Invitation} invitation */
const showQrCode = ({ code, label }) =>
  openDialog(label, simpleStore({}), (_, close) =>
    h(
      "div",
      { class: "stack passing" },
      h("img", { class: "qr mod-qr", src: url(`/invite/${code}/qr.svg`), alt: t("qr-code") }),
      button("close", () => close()),
    ),
  );

/** @param {import("./acts.js").ActContext} actContext @param {Invitation} invitation */
function card(actContext, invitation) {
  const { id, code, label, members, revoked, revoked_by, created_at } = invitation;
  const revoke = async () => {
    if (await confirm(t("ask-revoke", { label }), t("revoke"))) {
      await makeAct(actContext, "revoke_invitation", id);
    }
  };
  return h(
    "article",
    { key: id, class: classes("mod-card stack tight", revoked && "closed") },
    h("h2", {}, h("bdi", {}, label), revoked && tag("mod-revoked")),
    h("p", { class: "soft" }, t("mod-members", { count: members }), ` · ${dateText(created_at)}`),
    !revoked && copyable("invitation-link", urlForOthers(`/invite/${code}`)),
    h(
      "div",
      { class: "row" },
      revoked
        ? revoked_by && undoButton(actContext, revoked_by, "mod-restore")
        : [
            button("mod-qr", () => showQrCode(invitation), { name: `qr ${id}` }),
            button("revoke", revoke, { name: `revoke ${id}`, style: "danger" }),
          ],
    ),
  );
}

export async function openInvitations() {
  const store = simpleStore({
    list: await getList("invitations", "GET /moderation/invitations"),
  });
  const show = (/** @type {typeof store.state.list} */ list) => store.send({ list });
  const refresh = () => reloadList(store.state.list, show);
  const invite = async (
    /** @type {import("../parts/forms.js").Values} */ { label },
    /** @type {HTMLFormElement} */ element,
  ) => {
    try {
      await call("POST /moderation/invitations", { body: { label } });
      element.reset();
    } finally {
      // If only the answer was lost, the list shows that there is no need to try again.
      refresh();
    }
  };
  const label = h("input", {
    name: "label",
    required: true,
    autocomplete: "off",
    placeholder: t("mod-label-example"),
  });
  showTab(store, ({ list }) => [
    context.membersOnly ? softNote("mod-invitations-note") : h("p", { class: "warning" }, t("mod-open-site")),
    !context.originForOthers &&
      h("p", { class: "warning" }, t("loopback"), " ", h("code", {}, "catchme-server --listen 0.0.0.0:8080")),
    form("mod-invite", invite, field("mod-label", label)),
    pagedList(list, show, {
      item: (invitation) => card({ onAct: refresh }, invitation),
      style: "stack",
      empty: "mod-no-invitations",
    }),
  ]);
}
