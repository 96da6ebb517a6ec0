// Keeping order: the address says which of the moderators' pages this is.

import { keepPlace } from "../core/address.js";
import { context } from "../core/context.js";
import { need } from "../frame.js";
import { tab } from "../moderation/frame.js";
import { openInvitations } from "../moderation/invitations.js";
import { openLog } from "../moderation/log.js";
import { openFile, openSearch } from "../moderation/players.js";
import { openReports } from "../moderation/reports.js";
import { openStatus } from "../moderation/status.js";

const playerId = decodeURIComponent(location.pathname.slice(context.base.length).split("/")[3] ?? "");
/** @type {Record<string, () => Promise<void>>} */
const PAGES = {
  reports: openReports,
  players: () => (playerId ? openFile(playerId) : openSearch()),
  log: openLog,
  invitations: openInvitations,
  status: openStatus,
};

await need(PAGES[tab]);
keepPlace();
