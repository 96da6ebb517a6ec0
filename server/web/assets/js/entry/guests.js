// The guests whom this device remembers, and the question of who is there.

import { call, get } from "../core/api.js";
import { context } from "../core/context.js";
import { forgetPlayer } from "../core/storage.js";
import { h } from "../core/view.js";
import { chosenName, playerName, t } from "../core/words.js";
import { need } from "../frame.js";
import { button } from "../parts/buttons.js";
import { confirm } from "../parts/dialog.js";
import { section } from "../parts/sections.js";
import { changeToken } from "./session.js";

/** @typedef {Schemas["DeviceGuest"]} DeviceGuest */

/** @type {Schemas["DeviceGuests"]} */
export const device =
  context.shared || context.me?.kind === "guest"
    ? await need(() => get("/device"))
    : { guests: [], admits_newcomers: false };

/** A pupil is often a guest with only a number, and knows themselves by the name on their work. @param {DeviceGuest} guest */
const nameOf = ({ player, known_as }) => chosenName(player) || known_as || playerName(player);

const own = device.guests.find(({ player }) => player.id === context.me?.id);
/** What to call the reader, if they are a guest. */
export const guestName = own ? nameOf(own) : "";

/** The ids of those who have been forgotten on this page. Their rows stay, so that no other moves under a finger. */
const forgotten = new Set();

/** @param {DeviceGuest} guest @param {() => unknown} onBack */
function row(guest, onBack) {
  const [{ id }, name] = [guest.player, nameOf(guest)];
  const comeBack = () => changeToken("POST", `/device/guests/${id}`).then(onBack);
  const forget = async () => {
    if (!(await confirm(t("forget-guest-question", { name }), t("forget-guest")))) return;
    await call("DELETE", `/device/guests/${id}`);
    forgetPlayer(id);
    forgotten.add(id);
  };
  const isAmbiguous = device.guests.some((other) => other !== guest && nameOf(other) === name);
  const ownName = isAmbiguous && name !== playerName(guest.player) && playerName(guest.player);
  const words = [h("bdi", {}, name), ownName && h("small", { class: "soft" }, ownName)];
  // All have one name, since two answers must not cross: each lists the guests anew.
  const look = { name: "choose-guest", off: forgotten.has(id) };
  return h(
    "li",
    { key: id, class: forgotten.has(id) && "forgotten" },
    button("earlier-guests", comeBack, { ...look, words }),
    button("forget-guest", forget, { ...look, style: "quiet", label: t("forget-guest-label", { name }) }),
  );
}

/** Empty unless nobody is signed in, and the device remembers somebody. @param {() => unknown} onBack */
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
