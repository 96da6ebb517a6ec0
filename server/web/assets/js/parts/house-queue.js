// Tells somebody whose game is waiting for a fresh house why nothing happens yet.

import { el, fill } from "../dom.js";
import { t } from "../words.js";

/** A line that is empty until the server says so. @param {import("../link.js").Link} link */
export function houseQueueStatus(link) {
  const status = el("div", { class: "house-queue", role: "status" });
  link.on("waiting_for_house", ({ ahead }) =>
    fill(status, el("span", { class: "seeking" }, t("waiting-for-house", { ahead }))),
  );
  link.on("error", () => fill(status));
  link.onOpen(() => fill(status));
  return status;
}
