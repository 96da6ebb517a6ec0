"""Plays a series between two bots, and prints the score.

Each bot is a program that takes the server's address as its argument and its token from
CATCHME_TOKEN, and accepts challenges. The two get accounts that are deleted afterwards, unless
CATCHME_TOKENS holds two tokens with a comma between them.
"""

import json
import os
import secrets
import shlex
import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

# For a bot to connect, and to accept a challenge.
PATIENCE_S = 30


@dataclass
class Entrant:
    label: str
    token: str
    id: str
    wins: int = 0


def call(url: str, token: str = "", method: str = "GET", body: object = None) -> Any:
    headers = {"Authorization": "Bearer " + token} if token else {}
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, data, headers, method=method), timeout=PATIENCE_S) as answer:
        return json.loads(answer.read() or "null")


def register(api: str, cleanup: ExitStack) -> str:
    """The token of a new bot account, which `cleanup` deletes."""
    password = secrets.token_hex(16)
    account = {"name": f"Series {secrets.token_hex(4)}", "password": password, "bot": True}
    token: str = call(api + "/accounts", "", "POST", account)["token"]
    cleanup.callback(call, api + "/me", token, "DELETE", {"password": password})
    return token


def start(server: str, program: str, token: str, cleanup: ExitStack) -> str:
    """Runs a bot until `cleanup`, and returns its id once it is online."""
    api = server + "/api/v1"
    player_id: str = call(api + "/me", token)["id"]
    command = (
        [sys.executable, program]
        if os.path.isfile(program) and program.endswith(".py")
        else shlex.split(program)
    )
    # Neither bot is given the other's token.
    env = {**os.environ, "CATCHME_TOKEN": token, "CATCHME_TOKENS": ""}
    try:
        process = subprocess.Popen([*command, server], env=env, stdout=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(f"Cannot run {program}: {error.strerror}.")
    cleanup.callback(process.wait)
    cleanup.callback(process.terminate)
    deadline = time.monotonic() + PATIENCE_S
    while not call(f"{api}/players/{player_id}/contact")["online"]:
        if process.poll() is not None or time.monotonic() > deadline:
            sys.exit(f"{program} did not come online.")
        time.sleep(0.1)
    return player_id


def games_in(message: Any) -> list[str]:
    return [message["game_id"]] if "game_id" in message else message["game_ids"]


def play(socket: ClientConnection, challenge: dict[str, object]) -> tuple[Any, Any]:
    """Sends a challenge, and returns its game's id and result. The bots make the moves."""
    socket.send(json.dumps(challenge))
    game_id, timeout = None, float(PATIENCE_S)
    while True:
        message = json.loads(socket.recv(timeout))
        match message["type"]:
            case "error" if message["code"] in ("rate_limited", "server_paused"):
                time.sleep(message.get("details", {}).get("retry_after_s", 1))
                socket.send(json.dumps(challenge))
            case "error":
                sys.exit(message["message"])
            case "lobby_created":
                game_id = message["lobby_id"]
            case "lobby_closed" if message["lobby_id"] == game_id:
                sys.exit(f"The challenge was {message['reason']}.")
            # A pause can lose `game_ready`, and ends with `your_games`.
            case "game_ready" | "your_games" if game_id and game_id in games_in(message):
                socket.send(json.dumps({"type": "watch", "game_id": game_id}))
                # From here on the server's clocks end a game that hangs.
                timeout = 24 * 60 * 60
            case "snapshot" if message["game"]["id"] == game_id and message["game"]["result"]:
                return game_id, message["game"]["result"]
            case "ended" if message["game_id"] == game_id:
                return game_id, message["result"]


def run(options: Namespace, cleanup: ExitStack) -> None:
    server = options.server.rstrip("/")
    api, given = server + "/api/v1", os.environ.get("CATCHME_TOKENS")
    tokens = given.split(",") if given else [register(api, cleanup) for _ in range(2)]
    if len(tokens) != 2:
        sys.exit("CATCHME_TOKENS must hold two tokens, with a comma between them.")
    first, second = (
        Entrant(f"{letter} ({program})", token, start(server, program, token, cleanup))
        for letter, program, token in zip("AB", options.bots, map(str.strip, tokens), strict=True)
    )
    address = api.replace("http", "ws", 1) + "/ws?follow=asked"
    headers = {"Authorization": "Bearer " + first.token}
    socket = cleanup.enter_context(connect(address, additional_headers=headers))
    # Also after Ctrl+C or a failure, for the games so far.
    cleanup.callback(lambda: print(f"{first.label} {first.wins} - {second.wins} {second.label}"))
    for number in range(1, options.games + 1):
        role = "gangster" if number % 2 else "sheriff"
        clock = {"initial_s": options.seconds, "increment_s": 1}
        terms = {"house_id": options.house, "role": role, "clock": clock}
        game_id, result = play(socket, {"type": "create_lobby", "opponent_id": second.id, **terms})
        if result["winner"] is None:
            sys.exit(f"Game {number} was called off: a bot did not make its first move.")
        winner = first if result["winner"] == role else second
        winner.wins += 1
        how = f"{winner.label[0]} won as the {result['winner'].title()} ({result['reason']})"
        print(f"{number}. {how}: {server}/games/{game_id}", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("server", help="such as http://127.0.0.1:8080")
    parser.add_argument("bots", nargs=2, metavar="bot", help="a Python file, or a command")
    parser.add_argument("--games", type=int, default=10, help="they swap roles each game")
    parser.add_argument("--house", default="cottage", help="a house's id")
    parser.add_argument("--seconds", type=int, default=60, help="on each clock, plus 1 a move")
    options = parser.parse_args()
    try:
        with ExitStack() as cleanup:
            run(options, cleanup)
    except HTTPError as error:
        is_ours = error.headers.get_content_type() == "application/json"
        sys.exit(json.load(error)["message"] if is_ours else f"{options.server}: {error}")
    except TimeoutError:
        sys.exit(f"No answer came in {PATIENCE_S} s. The second bot must accept challenges.")
    except (OSError, ValueError, WebSocketException) as error:
        sys.exit(f"{options.server}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
