// The inbox as a list, with what can be done about each thing in it.

import { go } from "../core/address.js";
import { call } from "../core/api.js";
import { url } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { simpleStore } from "../core/store.js";
import { classes, h } from "../core/view.js";
import { clockText, houseName, playerName, resultText, shortDateText, t } from "../core/words.js";
import { askToPlay, cancelLobby, lobbyTerms, roleText } from "../lobby/lobbies.js";
import { button } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { softNote } from "../parts/sections.js";
import { steadyList } from "../parts/steady.js";
import { alertsSwitch } from "./alerts.js";
import { inboxEntries, nextGame } from "./state.js";
import { inbox } from "./store.js";

/** @typedef {import("./state.js").Entry} Entry */

/** @param {import("./state.js").GameItem} game */
function verdictOf({ result, role }) {
  if (!result?.winner) return "aborted";
  return result.winner === role ? "won" : "lost";
}

/** @param {Entry} entry */
export function entryText(entry) {
  const withName = (/** @type {string} */ key, /** @type {Player} */ player) =>
    t(key, { name: playerName(player) });
  switch (entry.kind) {
    case "challenge":
      return withName("challenge-from", entry.lobby.host);
    case "sent":
      return withName("challenge-to", entry.lobby.opponent ?? entry.lobby.host);
    case "answer":
      return withName(`challenge-${entry.reason}`, entry.opponent);
    case "withdrawn":
      return t("invitation-withdrawn");
    case "ended":
      return t("game-ended", { name: playerName(entry.opponent), verdict: verdictOf(entry) });
    default:
      return withName(`inbox-${entry.urgent ? "urgent" : entry.kind}`, entry.opponent);
  }
}

/**
 * The page that an entry links to.
 * @param {Entry} entry
 */
export function entryPath(entry) {
  if (entry.kind === "answer") return `/players/${entry.opponent.id}`;
  if (entry.kind === "withdrawn") return "/?play=friend";
  return "lobby" in entry ? `/lobbies/${entry.id}` : `/games/${entry.id}`;
}

/** @param {Entry} entry */
function details(entry) {
  const line = (/** @type {string} */ words, style = "soft") => h("small", { class: style }, words);
  if (entry.kind === "withdrawn") return line(t("withdrawn-why"));
  if (entry.kind === "answer") return entry.reason === "withdrawn" && line(t("withdrawn-why"));
  if ("lobby" in entry) return line(`${lobbyTerms(entry.lobby)} · ${roleText(entry.lobby)}`);
  const { clock, days_per_move, deadline, urgent, result } = entry;
  return [
    result?.winner && line(resultText(result)),
    line(`${houseName(entry)} · ${clockText(clock, days_per_move)}`),
    deadline && line(t("move-by", { date: shortDateText(deadline) }), urgent ? "refusal" : "soft"),
  ];
}

/**
 * If the opponent's offer has just gone, the same message makes an offer of the reader's own. They are then
 * taken to the old game, which shows it.
 * @param {string} game_id
 */
async function acceptRematch(game_id) {
  const answer = await askToPlay(pageLink(), { type: "rematch", game_id });
  await go(`/games/${answer.type === "snapshot" ? answer.game.id : game_id}`);
}

/** @param {string} lobby_id */
async function acceptChallenge(lobby_id) {
  await askToPlay(pageLink(), { type: "join_lobby", lobby_id });
  await go(`/games/${lobby_id}`);
}

/**
 * A row's buttons share one action, so that it is never both accepted and declined.
 * @param {Entry} entry
 * @param {boolean} gone
 */
function entryButtons({ kind, id }, gone) {
  /**
   * @param {string} key
   * @param {() => unknown} onPress
   * @param {string} [style]
   */
  const answer = (key, onPress, style) =>
    button(key, onPress, { style, name: `answer ${id}`, off: gone, sudden: true });
  const cancel = () => cancelLobby(pageLink(), id);
  const open = answer("open", () => go(`/games/${id}`));
  const dismiss = answer("dismiss", () => call("DELETE /me/inbox/{id}", { path: { id } }));
  switch (kind) {
    case "challenge":
      return [answer("accept", () => acceptChallenge(id), "primary"), answer("decline", cancel)];
    case "rematch":
      return [
        answer("accept", () => acceptRematch(id), "primary"),
        answer("decline", () => pageLink().ask({ type: "decline", game_id: id })),
      ];
    case "sent":
      return answer("withdraw", cancel);
    case "answer":
    case "withdrawn":
      return dismiss;
    case "ended":
      return [open, dismiss];
    default:
      return open;
  }
}

/** @param {import("../parts/steady.js").SteadyRow<Entry>} place */
const row = ({ item: entry, gone }) =>
  h(
    "li",
    { key: entry.id, class: classes("entry", gone && "gone") },
    h("a", { href: url(entryPath(entry)) }, h("strong", {}, entryText(entry)), details(entry)),
    h("div", {}, entryButtons(entry, gone)),
  );

export function openInbox() {
  const store = simpleStore({ places: steadyList([], inboxEntries(inbox.state)) });
  inbox.watch(
    () => store.send({ places: steadyList(store.state.places, inboxEntries(inbox.state)) }),
    store.scope,
  );
  return openDialog(t("inbox"), store, ({ places }, close) => {
    const next = nextGame(inbox.state);
    return h(
      "div",
      { class: "stack inbox passing" },
      h(
        "div",
        { class: "row spread" },
        button("next-game", () => go(`/games/${next}`), { style: "primary", off: !next }),
        button("close", () => close()),
      ),
      places.length
        ? h("ul", { class: "rows" }, places.map(row))
        : softNote("inbox-empty", h("a", { href: url("/people") }, t("find-player"))),
      alertsSwitch("inbox"),
    );
  });
}
