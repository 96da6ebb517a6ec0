// The guests whom this device remembers, and the question of who is there.

import { call } from "../core/api.js";
import { context } from "../core/context.js";
import { forgetPlayer } from "../core/storage.js";
import { h } from "../core/view.js";
import { chosenName, playerName, t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { button } from "../parts/buttons.js";
import { confirm } from "../parts/dialog.js";
import { form, nameField } from "../parts/forms.js";
import { section, softNote } from "../parts/sections.js";
import { changeToken } from "./session.js";

/** @typedef {Schemas["DeviceGuest"]} DeviceGuest */

const device =
  context.shared || context.me?.kind === "guest"
    ? await mustLoad(() => call("GET /device"))
    : { guests: [], admits_newcomers: false };

/**
 * A guest's chosen name, or else their name in homework or a tournament. A pupil's guest often has only a
 * number.
 * @param {DeviceGuest} guest
 */
const nameOf = ({ player, known_as }) => chosenName(player) || known_as || playerName(player);

const own = device.guests.find(({ player }) => player.id === context.me?.id);
/** What to call the reader, if they are a guest. */
export const guestName = own ? nameOf(own) : "";

/**
 * The ids of the guests who have been forgotten on this page. Their rows stay, so that no other row moves.
 */
const forgotten = new Set();

/**
 * Guests of the same name get numbers. These go by id, so they do not depend on who was here last.
 * @param {DeviceGuest} guest
 */
function distinctName(guest) {
  const ids = device.guests.filter((it) => nameOf(it) === nameOf(guest)).map(({ player }) => player.id);
  return ids.length > 1 ? `${nameOf(guest)} (${ids.sort().indexOf(guest.player.id) + 1})` : nameOf(guest);
}

/** @param {DeviceGuest} guest @param {() => unknown} onBack */
function row(guest, onBack) {
  const { id } = guest.player;
  const name = distinctName(guest);
  const comeBack = () => changeToken("POST /device/guests/{id}", { path: { id } }).then(onBack);
  const forget = async () => {
    if (!(await confirm(t("forget-guest-question", { name }), t("forget-guest")))) return;
    await call("DELETE /device/guests/{id}", { path: { id } });
    forgetPlayer(id);
    forgotten.add(id);
  };
  // These buttons all share one action, so their requests never overlap. Each answer rewrites the cookie that
  // lists the guests.
  const options = { name: "choose-guest", off: forgotten.has(id) };
  return h(
    "li",
    { key: id, class: forgotten.has(id) && "forgotten" },
    button("earlier-guests", comeBack, { ...options, words: h("bdi", {}, name) }),
    button("forget-guest", forget, { ...options, style: "quiet", label: t("forget-guest-label", { name }) }),
  );
}

/**
 * Empty unless nobody is signed in, and the device remembers somebody.
 * @param {() => unknown} onBack
 */
export const earlierGuests = (onBack) =>
  !context.me &&
  device.guests.length > 0 &&
  section(
    "earlier-guests",
    h(
      "ul",
      { class: "guests" },
      device.guests.map((guest) => row(guest, onBack)),
    ),
  );

/**
 * Whether this page asks for a pupil's name itself. The guest then gets no name, since anybody can search for
 * a guest's name.
 */
const asksLater = /^\/(homework\/|tournaments\/(?!new)|join)/.test(
  location.pathname.slice(context.base.length),
);

/**
 * The ways to go on without a password. Empty unless the device is shared.
 * @param {() => unknown} onChosen
 */
export function whoIsThere(onChosen) {
  const start = (/** @type {import("../parts/forms.js").Values} */ { name }) =>
    changeToken("POST /guests", { body: { name: name?.trim() || undefined } }).then(onChosen);
  const newcomer = device.admits_newcomers
    ? form("start-as-new", start, !asksLater && nameField())
    : softNote("error-members_only");
  return context.shared && [earlierGuests(onChosen), section("somebody-new", newcomer)];
}
