"""Plays a real game with the binaries in a folder, from an unrelated one: smoke.py BIN_FOLDER

The example bot plays a guest, and `catchme` exports the game and replays it.
"""

import json
import os
import re
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import Request, urlopen

from websockets.sync.client import connect

BOT = Path(__file__).resolve().parent.parent / "examples" / "bot.py"
PATIENCE_S = 60


def fetch(url: str, body: object = None) -> str:
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, data), timeout=PATIENCE_S) as answer:
        return str(answer.read().decode())


def next_line(process: "subprocess.Popen[str]") -> str:
    assert process.stdout
    return process.stdout.readline().strip()


def challenge(api: str, lobby_id: str) -> Any:
    """Takes the seat as a guest, crosses the lowest wall each turn, and returns the result."""
    guest = json.loads(fetch(api + "/guests", {}))
    headers = {"Authorization": "Bearer " + guest["token"]}
    with connect(api.replace("http", "ws", 1) + "/ws", additional_headers=headers) as socket:
        socket.send(json.dumps({"type": "join_lobby", "lobby_id": lobby_id}))
        while (message := json.loads(socket.recv(PATIENCE_S)))["type"] != "ended":
            assert message["type"] != "error", message
            game = message.get("game", message)
            if "players" in game:
                role = "gangster" if game["players"]["sheriff"]["kind"] == "bot" else "sheriff"
            if game.get("turn") and game["turn"] == role:
                move = {"game_id": lobby_id, "version": game["version"], "wall": game["legal"][0]}
                socket.send(json.dumps({"type": "move", **move}))
        return message["result"]


def check(binaries: Path, site: str, started: "list[subprocess.Popen[str]]") -> str:
    """Returns the game's id. The caller ends whatever this adds to `started`."""
    script = re.findall(r'<script type="module" id="script" src="([^"]+)"', fetch(site))[0]
    served = fetch(site + script)
    # Only the bundle has the pages inside it, and a debug build does not serve that.
    assert "./pages/game.js" in served, "The server reads its scripts from the source tree."

    api = site + "/api/v1"
    name = f"Example {os.urandom(3).hex()}"
    account = {"name": name, "password": os.urandom(8).hex(), "bot": True}
    os.environ["CATCHME_TOKEN"] = json.loads(fetch(api + "/accounts", account))["token"]
    bot = subprocess.Popen([sys.executable, BOT, site, "1"], stdout=subprocess.PIPE, text=True)
    started.append(bot)
    game_id = next_line(bot).split()[-1]
    result = challenge(api, game_id)
    assert json.loads(next_line(bot).removeprefix("Game over:")) == result
    assert bot.wait(PATIENCE_S) == 0

    client = [str(binaries / "catchme"), "--server", site]
    Path("game.txt").write_bytes(subprocess.check_output([*client, "export", game_id]))
    printed = subprocess.check_output([*client, "replay", "game.txt", "--json"])
    replayed = json.loads(printed)["game"]
    assert replayed["result"] == result, replayed
    print(f"ok: the bot played {len(replayed['moves'])} moves to {result}, and the record replays")
    return game_id


def main(binaries: Path) -> None:
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(HOME=folder, XDG_CONFIG_HOME=folder, no_proxy="127.0.0.1")
        command = [str(binaries / "catchme-server"), "--listen", "127.0.0.1:0"]
        started = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True)]
        try:
            check(binaries, next_line(started[0]).removeprefix("listening on "), started)
        finally:
            for process in started:
                process.kill()
                process.wait()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
