// The lobby.

import { get, getHouse } from "../api.js";
import { Board } from "../board/board.js";
import { context, query, url } from "../context.js";
import { el, refill } from "../dom.js";
import { Link } from "../link.js";
import { notify, show, takeSeat } from "../page.js";
import { button, linkButton } from "../parts/forms.js";
import { emptyNote, gameWall, nameTag, section } from "../parts/lists.js";
import { lobbyTerms, roleOnOffer } from "../parts/lobby.js";
import { quickPairing } from "../parts/pairing.js";
import { setUpGame } from "../parts/setup.js";
import { t } from "../words.js";

const LIVE_GAMES = 6;
const link = new Link();
const [lobbies, invitations] = [el("div", { class: "rows" }), el("div", { class: "rows" })];
const [live, mine] = [gameWall("no-live-games"), gameWall("no-games")];
const own = Object.assign(section("your-games", invitations, mine.element), { hidden: true });
const picture = el("a", { class: "picture", href: url("/learn/classic"), "aria-label": t("page-classic") });

let joining = false;

/** @param {Lobby} lobby */
function lobbyRow(lobby) {
  const isHost = lobby.host.id === context.me?.id;
  const join = async () => {
    await link.asPlayer();
    joining = true;
    try {
      await link.ask({ type: "join_lobby", lobby_id: lobby.id });
    } finally {
      joining = false;
    }
  };
  const role = t(`role-${roleOnOffer(lobby, isHost) ?? "random"}`);
  const about = el(
    "span",
    {},
    nameTag(lobby.host),
    el("small", { class: "soft" }, `${lobbyTerms(lobby)} · ${t("you-play", { role })}`),
  );
  return el(
    "div",
    { class: "lobby-row", "data-id": lobby.id },
    about,
    isHost ? linkButton("open", `/lobbies/${lobby.id}`) : button("join", join, "primary"),
  );
}

async function showOwn() {
  if (!context.me) return;
  /** @type {[Page<Game>, Page<Lobby>]} */
  const [games, hosted] = await Promise.all([
    get("/games", { player: context.me.id, status: "live" }),
    get("/me/lobbies"),
  ]);
  const waiting = hosted.items.filter((lobby) => lobby.private);
  refill(invitations, waiting.map(lobbyRow));
  mine.show(games.items);
  [mine.element.hidden, own.hidden] = [!games.items.length, !games.items.length && !waiting.length];
}

show(
  el(
    "section",
    { class: "hero" },
    el(
      "div",
      { class: "stack" },
      el("h1", {}, t("game-title")),
      el("p", { class: "lead" }, t("tagline"), " ", el("a", { href: url("/learn") }, t("learn-link"))),
      el(
        "div",
        { class: "row ways" },
        button("setup-friend", () => setUpGame(link, "friend"), "primary"),
        button("setup-computer", () => setUpGame(link, "computer"), "primary"),
        linkButton("page-local", "/local"),
      ),
    ),
    picture,
  ),
  own,
  el(
    "div",
    { class: "columns" },
    section("quick-pairing", el("div", { class: "stack tight" }, quickPairing(link))),
    section(
      "open-lobbies",
      el(
        "div",
        { class: "stack tight" },
        lobbies,
        el(
          "div",
          {},
          button("setup-open", () => setUpGame(link, "open")),
        ),
      ),
    ),
  ),
  section("live-games", live.element),
);

link.onOpen(() => link.send({ type: "watch_lobbies" }));
link.on("lobbies", (lists) => {
  refill(lobbies, lists.lobbies.length ? lists.lobbies.map(lobbyRow) : emptyNote("no-lobbies"));
  live.show(lists.live.slice(0, LIVE_GAMES));
});
link.on("snapshot", ({ game }) => takeSeat(game));
link.on("waiting_for_house", ({ ahead }) => joining && notify(t("waiting-for-house", { ahead })));
link.on("your_games", showOwn);
link.on("lobby_closed", showOwn);
// This page follows none of them, since the reader is not at those tables.
setInterval(() => document.hidden || own.hidden || !link.isOpen || showOwn(), 5000);

const opponent = query.get("play");
if (opponent === "friend" || opponent === "computer") {
  history.replaceState(null, "", url("/"));
  const houseId = query.get("house");
  setUpGame(link, opponent, houseId ? await getHouse(houseId) : undefined);
}
const classic = new Board(await getHouse("five-rooms"), { small: true }).show({
  moves: [1, 4, 8, 5, 13, 10, 11],
});
picture.append(classic.element);
