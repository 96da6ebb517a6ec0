// A lobby's terms in words.

import { other } from "../context.js";
import { clockText, houseName, t } from "../words.js";

/** @param {Lobby} lobby */
export const lobbyTerms = (lobby) =>
  [
    houseName(lobby) ?? t(`size-${lobby.fresh_house}`),
    clockText(lobby.clock),
    lobby.duel && t(lobby.rated ? "rated-duel" : "duel"),
  ]
    .filter(Boolean)
    .join(" · ");

/** The role that the reader would get, unless it is to be drawn. @param {Lobby} lobby @param {boolean} isHost */
export const roleOnOffer = ({ role }, isHost) =>
  role === "gangster" || role === "sheriff" ? (isHost ? role : other(role)) : undefined;
