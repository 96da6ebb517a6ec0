"""A bot that hosts one game after another: CATCHME_TOKEN=... python bot.py SERVER [GAMES]"""

import json
import os
import random
import sys
from itertools import count, islice
from typing import Any
from urllib.request import Request, urlopen

from websockets.sync.client import ClientConnection, connect


def choose(position: dict[str, Any]) -> int:
    """Any wall that does not walk into the Sheriff. A better idea goes here."""
    legal: list[int] = position["legal"]
    return random.choice([wall for wall in legal if wall not in position.get("surrenders", [])])


def play(socket: ClientConnection, my_id: str) -> None:
    """Opens a public lobby, and plays whoever takes it."""
    socket.send(json.dumps({"type": "create_lobby", "house_id": "cottage", "role": "random"}))
    game_id, role = None, None
    for frame in socket:
        message = json.loads(frame)
        game = message.get("game", message)
        if message["type"] == "lobby_created":
            game_id = message["lobby_id"]
            print("Waiting in lobby", game_id, flush=True)
        elif message["type"] == "error" and message["code"] not in ("stale_move", "game_over"):
            sys.exit(message["message"])
        elif game.get("id", message.get("game_id")) != game_id:
            continue
        elif message["type"] == "ended":
            print("Game over:", json.dumps(message["result"]), flush=True)
            return
        elif message["type"] in ("snapshot", "moved"):
            role = role or next(r for r, who in game["players"].items() if who["id"] == my_id)
            if game["turn"] == role:
                move = {"game_id": game_id, "version": game["version"], "wall": choose(game)}
                socket.send(json.dumps({"type": "move", **move}))


def main(server: str, games: str | None = None) -> None:
    api = server.rstrip("/") + "/api/v1"
    headers = {"Authorization": "Bearer " + os.environ["CATCHME_TOKEN"]}
    with urlopen(Request(api + "/me", headers=headers)) as answer:
        my_id = json.load(answer)["id"]
    with connect(api.replace("http", "ws", 1) + "/ws", additional_headers=headers) as socket:
        for _ in islice(count(), int(games) if games else None):
            play(socket, my_id)


if __name__ == "__main__":
    main(*sys.argv[1:])
