// Tournaments in lists.

import { context, url } from "../core/context.js";
import { classes, h } from "../core/view.js";
import { dateText, t } from "../core/words.js";
import { linkButton } from "../parts/buttons.js";
import { tournamentPath } from "./api.js";
import { progressText, tournamentTermsText } from "./words.js";

/** @param {string} [style] The CSS classes of the first link. */
export const organiseAndJoinLinks = (style) => [
  context.me?.kind !== "pupil" && linkButton("page-organise", "/tournaments/new", style),
  linkButton("page-join", "/join"),
];

/** @param {TournamentSummary} tournament */
function stateText(tournament) {
  const { status, rank, players, starts_at, ends_at } = tournament;
  if (rank && status === "finished") return t("rank-among", { rank, players });
  const time = status === "open" ? starts_at : status === "finished" && ends_at;
  return time ? t("dated", { status, date: dateText(time) }) : progressText(tournament);
}

/** @param {TournamentSummary} tournament @param {boolean} [gone] */
export const tournamentRow = (tournament, gone) =>
  h(
    "a",
    {
      key: tournament.id,
      class: classes("tournament-row", gone && "gone"),
      href: url(tournamentPath(tournament.id)),
    },
    h("strong", {}, h("bdi", {}, tournament.name)),
    h("span", {}, gone ? t("tournament-finished") : stateText(tournament)),
    h("small", { class: "soft terms" }, tournamentTermsText(tournament)),
    h("small", { class: "soft" }, t("count-players", { count: tournament.players })),
  );
