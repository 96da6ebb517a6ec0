// An invitation to a site for members, with the button that accepts it.

import { go, reload } from "../core/address.js";
import { call } from "../core/api.js";
import { context, pathId } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { byId, h } from "../core/view.js";
import { t } from "../core/words.js";
import { earlierGuests, guestName } from "../entry/guests.js";
import { readerNote } from "../entry/person.js";
import { recoveryNote } from "../entry/recovery.js";
import { signInSection } from "../entry/sign-in.js";
import { form, nameField } from "../parts/forms.js";
import "../frame.js";

const { me } = context;

/** @param {import("../parts/forms.js").Values} values */
async function accept({ name }) {
  await call("POST /members", { body: { code: pathId(), name: name?.trim() || undefined } });
  await go("/", "replace");
}

simpleStore({}).show(
  () => [
    recoveryNote(),
    form("invite-accept", accept, readerNote("invite-as", guestName || undefined) ?? nameField(), {
      style: "primary wide",
    }),
    earlierGuests(reload),
    (!me || me.kind === "guest") &&
      h(
        "details",
        {},
        h("summary", {}, t("invite-account")),
        signInSection(reload, { onRecovered: reload, style: "" }),
      ),
  ],
  byId("entry"),
);
