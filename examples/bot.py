"""A bot that hosts games and accepts challenges: CATCHME_TOKEN=... python bot.py SERVER [GAMES]

It plays any number of games at once, and stops after GAMES if that is given. All that it knows
comes from the server, so after a pause, a lost connection or its own restart, it just goes on.
"""

import json
import math
import os
import random
import sys
import time
from contextlib import suppress
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

Json = dict[str, Any]

# The server reads 50 messages a second from one socket.
PAUSE_S = 0.02
# A player can be in only one timed game, so the bot does not wait long at an empty board.
PATIENCE_S = float(os.environ.get("CATCHME_PATIENCE_S", 30))
# Refusals that another try may get past.
PASSING = ("rate_limited", "storage_unavailable", "engine_busy", "internal")
# Refusals from a site that has paused, and keeps the socket open. The second may have been done.
PAUSING = ("server_paused", "interrupted")
# In place of the bot's lobby's id: while it is being opened, and if a pause leaves that in doubt.
OPENING, IN_DOUBT = "opening", "in doubt"


def choose(position: Json) -> int:
    """Any wall that does not walk into the Sheriff. A better idea goes here."""
    legal: list[int] = position["legal"]
    return random.choice([wall for wall in legal if wall not in position.get("surrenders", [])])


class Bot:
    def __init__(self, server: str, token: str, games: float) -> None:
        self.api = server.rstrip("/") + "/api/v1"
        self.headers = {"Authorization": "Bearer " + token}
        self.games_left = games
        self.id = ""
        self.lobby_id: str | None = None
        # Each unfinished game's snapshot, kept up to date.
        self.games: dict[str, Json] = {}
        # The challenges and rematch offers that have been answered.
        self.answered: set[str] = set()
        # Since when each timed game has waited for an opponent who has not come.
        self.waiting: dict[str, float] = {}
        # Whether a pause may have lost a request or its answer.
        self.is_behind = False
        self.socket: ClientConnection

    def run(self) -> None:
        """Plays until it has played enough. Only a refused token ends it sooner."""
        while self.games_left > 0:
            try:
                self.attend()
            except (OSError, WebSocketException) as error:
                if isinstance(error, HTTPError) and error.code < 429:
                    sys.exit(f"The server refused the bot: {error}. Check the address and token.")
                print("Reconnecting:", error, file=sys.stderr, flush=True)
                time.sleep(random.uniform(1, 2))

    def attend(self) -> None:
        """One connection, from its start to its end."""
        self.id = self.get("/me")["id"]
        self.games, self.answered, self.waiting = {}, set(), {}
        address = self.api.replace("http", "ws", 1) + "/ws"
        with connect(address, additional_headers=self.headers) as self.socket:
            self.find_lobby()
            self.send("watch_inbox")
            self.host()
            while self.games_left > 0:
                with suppress(TimeoutError):
                    self.hear(json.loads(self.socket.recv(timeout=1)))
                self.leave_empty_boards()

    def get(self, path: str) -> Any:
        with urlopen(Request(self.api + path, headers=self.headers), timeout=10) as answer:
            return json.load(answer)

    def send(self, kind: str, **fields: object) -> None:
        self.socket.send(json.dumps({"type": kind, **fields}))
        time.sleep(PAUSE_S)

    def hear(self, message: Json) -> None:
        game = self.games.get(message.get("game_id", ""))
        match message["type"]:
            case "your_games":
                for game_id in message["game_ids"]:
                    if game_id not in self.games:
                        self.send("watch", game_id=game_id)
            case "paused":
                self.waiting.clear()
            case "resumed":
                self.fall_behind()
            case "lobby_created":
                self.lobby_id = message["lobby_id"]
                print("Waiting in lobby", self.lobby_id, flush=True)
            case "lobby_closed" if message["lobby_id"] == self.lobby_id:
                self.lobby_id = None
                self.host()
            case "inbox":
                self.catch_up()
                self.answer(message["items"])
            case "snapshot" if message["game"]["result"] is None:
                self.sit_down(message["game"])
            case "snapshot" if message["game"]["id"] in self.games:
                self.get_up(message["game"], message["game"]["result"])
            case "moved" if game:
                game["moves"].append(message["wall"])
                game.update({key: message[key] for key in ("version", "turn", "legal")})
                game["surrenders"] = message.get("surrenders", [])
                self.move(game)
            case "presence" if game:
                game["presence"] = message["presence"]
                self.move(game)
            case "actions" if game and "claim" in message["actions"]:
                self.send("claim", game_id=game["id"])
            case "actions" if game and "accept_takeback" in message["actions"]:
                self.send("accept_takeback", game_id=game["id"], version=game["version"])
            case "ended" if game:
                self.get_up(game, message["result"])
            case "error" if message["code"] in PAUSING and game:
                # This waits for the server, and its snapshot shows what is still to do.
                self.send("watch", game_id=game["id"])
            case "error" if message["code"] in PAUSING:
                if message.get("ref") == OPENING:
                    self.lobby_id = IN_DOUBT
                self.fall_behind()
            case "error" if message["code"] in PASSING:
                time.sleep(message.get("details", {}).get("retry_after_s", 0))
                raise ConnectionError(message["message"])
            case "error":
                print("Refused:", message["message"], file=sys.stderr, flush=True)

    def fall_behind(self) -> None:
        """The inbox comes once the server is back, which is the time to catch up."""
        self.is_behind = True
        self.send("watch_inbox")

    def catch_up(self) -> None:
        """Looks at what a pause has left, so that nothing is asked for twice."""
        if self.is_behind:
            self.is_behind = False
            self.answered.clear()
            if self.lobby_id != OPENING:
                self.find_lobby()
                self.host()

    def find_lobby(self) -> None:
        """A public lobby outlives a short break, but not a restart of the server."""
        public = [it["id"] for it in self.get("/me/lobbies")["items"] if not it["private"]]
        self.lobby_id = public[0] if public else None

    def host(self) -> None:
        if self.lobby_id is None and len(self.games) < self.games_left:
            self.lobby_id = OPENING
            self.send("create_lobby", house_id="cottage", role="random", ref=OPENING)

    def answer(self, items: list[Json]) -> None:
        """Accepts every challenge and rematch. A timed one waits while another is being played."""
        is_busy = any(game["time_control"] for game in self.games.values())
        self.answered &= {item.get("lobby_id") or item.get("game_id") for item in items}
        for item in items:
            its_id = item.get("lobby_id") or item.get("game_id", "")
            is_timed = item.get("lobby", item).get("clock") is not None
            if its_id in self.answered or (is_timed and is_busy):
                continue
            if item["kind"] == "challenge":
                self.send("join_lobby", lobby_id=its_id)
            elif item["kind"] == "rematch":
                self.send("rematch", game_id=its_id)
            else:
                continue
            self.answered.add(its_id)
            is_busy |= is_timed

    def sit_down(self, game: Json) -> None:
        self.games[game["id"]] = game
        game["role"] = next(role for role, who in game["players"].items() if who["id"] == self.id)
        if game["id"] == self.lobby_id:
            self.lobby_id = None
            self.host()
        self.move(game)

    def move(self, game: Json) -> None:
        """Moves if it is the bot's turn. The move that starts the clocks needs both players."""
        presence, plies = game["presence"], len(game["moves"])
        is_waiting = game["time_control"] and plies < 2 and "abort_in_ms" not in presence
        if is_waiting:
            self.waiting.setdefault(game["id"], time.monotonic())
        else:
            self.waiting.pop(game["id"], None)
        is_due = game["turn"] == game["role"] and game.get("moved_at") != game["version"]
        if is_due and not (is_waiting and plies == 1):
            game["moved_at"] = game["version"]
            self.send("move", game_id=game["id"], version=game["version"], wall=choose(game))

    def leave_empty_boards(self) -> None:
        for game_id, since in list(self.waiting.items()):
            if time.monotonic() - since > PATIENCE_S:
                del self.waiting[game_id]
                self.send("abort", game_id=game_id)

    def get_up(self, game: Json, result: Json) -> None:
        print("Game over:", json.dumps(result), flush=True)
        del self.games[game["id"]]
        self.waiting.pop(game["id"], None)
        self.games_left -= 1
        self.host()
        if game["time_control"]:
            # Asks for the inbox afresh, since a timed challenge may have been kept waiting.
            self.answered.clear()
            self.send("watch_inbox")


def main(server: str, games: str | None = None) -> None:
    token = os.environ.get("CATCHME_TOKEN") or sys.exit("Set CATCHME_TOKEN to the bot's token.")
    with suppress(KeyboardInterrupt):
        Bot(server, token, int(games) if games else math.inf).run()


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
