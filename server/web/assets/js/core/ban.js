// Tells a player that they have been banned. The notice shows once and names them, so that the next person at
// this device does not take it for their own.

import { context } from "./context.js";
import { remembered } from "./storage.js";
import { byId } from "./view.js";
import { playerName, t } from "./words.js";

/** The name of the banned reader. A ban signs them out and reloads the page, which then shows the notice. */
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
