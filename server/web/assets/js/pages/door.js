// What a site for members shows everybody else, at any address.

import { isActing } from "../core/actions.js";
import { reload } from "../core/address.js";
import { context } from "../core/context.js";
import { isLetIn } from "../core/identity.js";
import { simpleStore } from "../core/store.js";
import { byId, h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { recoveryNote } from "../entry/recovery.js";
import { deleteForm, signOutButton } from "../entry/session.js";
import { signInSection } from "../entry/sign-in.js";
import "../frame.js";

const { me } = context;
const isAccount = me !== null && me.kind !== "guest";

simpleStore({}).show(
  () => [
    recoveryNote(),
    me && h("p", { class: "warning" }, t("door-uninvited", { name: playerName(me) })),
    isAccount ? h("div", {}, signOutButton()) : signInSection(reload),
    me && h("details", {}, h("summary", {}, t("your-data")), deleteForm()),
  ],
  byId("entry"),
);

/** The invitation may have been accepted in another tab. */
async function tryDoor() {
  if (!document.hidden && (await isLetIn()) && !isActing()) reload();
}

addEventListener("focus", tryDoor);
document.addEventListener("visibilitychange", tryDoor);
