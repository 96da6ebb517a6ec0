// The moderators' pages. The address says which of them to show.

import { restoreScroll } from "../core/address.js";
import { context } from "../core/context.js";
import { mustLoad } from "../frame.js";
import { openInvitations } from "../moderation/invitations.js";
import { openLog } from "../moderation/log.js";
import { openDossier, openSearch } from "../moderation/players.js";
import { openReports } from "../moderation/reports.js";
import { openStatus } from "../moderation/status.js";
import { tab } from "../moderation/tabs.js";

const playerId = decodeURIComponent(location.pathname.slice(context.base.length).split("/")[3] ?? "");
/** @type {Record<string, () => Promise<void>>} */
const PAGES = {
  reports: openReports,
  players: () => (playerId ? openDossier(playerId) : openSearch()),
  log: openLog,
  invitations: openInvitations,
  status: openStatus,
};

await mustLoad(PAGES[tab]);
restoreScroll();
