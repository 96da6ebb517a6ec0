// Shown in place of any page until the reader is let in. On a site for members it offers signing in, and at a
// shared device it asks who is there.

import { isActing } from "../core/actions.js";
import { reload } from "../core/address.js";
import { context } from "../core/context.js";
import { hasReaderChanged, isLetIn } from "../core/identity.js";
import { simpleStore } from "../core/store.js";
import { byId, h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { guestName, whoIsThere } from "../entry/guests.js";
import { notMeButton } from "../entry/person.js";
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
    me && h("div", {}, isAccount ? signOutButton() : notMeButton(guestName, "")),
    whoIsThere(reload),
    !isAccount && signInSection(reload, { style: context.shared ? "" : "primary" }),
    me && h("details", {}, h("summary", {}, t("your-data")), deleteForm(me)),
  ],
  byId("entry"),
);

/** In another tab, the invitation may have been accepted or the question answered. */
async function reloadIfLetIn() {
  if (document.hidden) return;
  const mayGoOn = context.shared ? await hasReaderChanged() : await isLetIn();
  if (mayGoOn && !isActing()) reload();
}

addEventListener("focus", reloadIfLetIn);
document.addEventListener("visibilitychange", reloadIfLetIn);
