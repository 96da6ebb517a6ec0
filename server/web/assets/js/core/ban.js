// Tells a player that they have been banned. It is said once and by name, since the next person at
// this device has not been.

import { context } from "./context.js";
import { remembered } from "./storage.js";
import { byId } from "./view.js";
import { playerName, t } from "./words.js";

/** The name of the reader who has just been banned. The page reloads as a stranger's before it is shown. */
const justBanned = remembered("banned", "", "tab");

export function noteBan() {
  if (context.me) justBanned.set(playerName(context.me));
}

if (justBanned.get()) {
  const textContent = t("just-banned", { name: justBanned.get() });
  const notice = Object.assign(document.createElement("p"), { className: "warning", textContent });
  notice.setAttribute("role", "alert");
  byId("main").before(notice);
  justBanned.set("");
}
