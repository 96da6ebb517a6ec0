// Shown in place of any page until the reader is let in. On a site for members it offers signing in, and at a
// shared device it asks who is there.

import { isActing } from "../core/actions.js";
import { reload } from "../core/address.js";
import { context, isPupil } from "../core/context.js";
import { hasReaderChanged, isLetIn } from "../core/identity.js";
import { simpleStore } from "../core/store.js";
import { byId, h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { guestName, whoIsThere } from "../entry/guests.js";
import { notMeButton } from "../entry/person.js";
import { classNames, codeForm, deviceClass, startPupilEntry, usePupilDigits } from "../entry/pupil.js";
import { recoveryNote } from "../entry/recovery.js";
import { deleteForm, signOutButton } from "../entry/session.js";
import { signInSection } from "../entry/sign-in.js";
import "../frame.js";
import { section, softNote } from "../parts/sections.js";

const { me } = context;
const isAccount = me !== null && me.kind !== "guest";
/** Whether the reader is likely to be a pupil, whose way in then comes first. */
const isClassFirst = !!deviceClass.get() || location.href.split("#")[0].endsWith("/join");
const pupilEntry = () => section("pupil-sign-in", softNote("pupil-sign-in-note"), codeForm(usePupilDigits));

startPupilEntry();
simpleStore({}).show(
  () => [
    recoveryNote(),
    me && h("p", { class: "warning" }, t("door-uninvited", { name: playerName(me) })),
    me && h("div", {}, isAccount ? signOutButton() : notMeButton(guestName, "")),
    classNames(),
    isClassFirst && pupilEntry(),
    whoIsThere(reload),
    !isAccount && signInSection(reload, { style: context.shared ? "" : "primary" }),
    !isClassFirst && pupilEntry(),
    me && !isPupil() && h("details", {}, h("summary", {}, t("your-data")), deleteForm(me)),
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
