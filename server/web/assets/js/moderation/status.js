// How the server is doing, and what its operator should hear of.

import { errorText } from "../core/actions.js";
import { liveAnswer } from "../core/live.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { dateText, durationText, t } from "../core/words.js";
import { loadStatus } from "../parts/buttons.js";
import { showTab } from "./tabs.js";

const OLD_BACKUP_MS = 2 * 24 * 60 * 60 * 1000;
const UNITS = ["kilobyte", "megabyte", "gigabyte", "terabyte"];
const language = document.documentElement.lang;

/** @param {number} bytes */
function bytesText(bytes) {
  const power = Math.min(UNITS.length, Math.max(1, Math.floor(Math.log10(bytes) / 3)));
  const options = /** @type {const} */ ({
    style: "unit",
    unit: UNITS[power - 1],
    maximumSignificantDigits: 3,
  });
  return (bytes / 1000 ** power).toLocaleString(language, options);
}

/** @param {string} time */
const ageOf = (time) => Math.max(1, Date.now() - Date.parse(time));

/**
 * Whether the free space is under 200 MB, under three times the database, or under both 5 GB and a twentieth
 * of the disk.
 * @param {SiteStatus} status
 */
const isNearlyFull = ({ disk_free_bytes: free, disk_bytes, database_bytes }) =>
  free != null && free < Math.max(2e8, 3 * database_bytes, Math.min(5e9, (disk_bytes ?? 0) / 20));

/** @param {SiteStatus} status */
function view(status) {
  const { backed_up_at, disk_free_bytes, disk_bytes } = status;
  const warnings = {
    "status-failing": status.storage_failing,
    "status-disk-full": isNearlyFull(status),
    "status-no-backup": !backed_up_at,
    "status-old-backup": backed_up_at && ageOf(backed_up_at) > OLD_BACKUP_MS,
  };
  const counts = /** @type {const} */ ([
    "online",
    "sockets",
    "live_games",
    "games",
    "players",
    "open_reports",
  ]);
  const facts = [
    ...counts.map((name) => [name, status[name].toLocaleString(language)]),
    ["database", bytesText(status.database_bytes)],
    [
      "disk",
      disk_free_bytes == null || disk_bytes == null
        ? t("status-unknown")
        : t("status-free", { free: bytesText(disk_free_bytes), all: bytesText(disk_bytes) }),
    ],
    [
      "backup",
      backed_up_at
        ? t("status-ago", { age: durationText(ageOf(backed_up_at)), date: dateText(backed_up_at) })
        : t("status-never"),
    ],
    ["version", status.version],
  ];
  return [
    Object.entries(warnings).map(([key, holds]) => holds && h("p", { class: "warning" }, t(key))),
    h(
      "dl",
      { class: "mod-facts rows" },
      facts.map(([name, value]) => h("div", {}, h("dt", {}, t(`status-${name}`)), h("dd", {}, value))),
    ),
  ];
}

export async function openStatus() {
  const store = simpleStore({ status: /** @type {SiteStatus | null} */ (null) });
  showTab(store, ({ status }) => [
    (!status || errorText("status")) && loadStatus("status", "loading"),
    status && view(status),
  ]);
  liveAnswer("status", "GET /moderation/status", {}, (status) => store.send({ status })).refresh();
}
