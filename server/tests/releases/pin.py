"""Pins a release: `python pin.py BINARY FOLDER`. See README.md."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

Json = dict[str, Any]
PASSWORD = "correct horse"
CLASSIC = [1, 4, 8, 5, 13, 10, 11, 14, 6, 2, 9]
HOUR = {"initial_s": 3600, "increment_s": 2}
GRID = "# Нора\nAABBCC\nDDDEEE"
GABLE = """{"name": "Gable", "rooms": [
  {"id": "A", "name": "Attic", "outline": [[0, 2], [2, 0], [4, 2]]},
  {"id": "B", "outline": [[0, 2], [4, 2], [4, 5], [0, 5]]}]}"""


@contextmanager
def serving(binary: str, db: Path) -> Iterator[str]:
    """Runs the server, and gives the address of its API."""
    flags = ["--listen", "127.0.0.1:0", "--no-rate-limits", "--db", str(db)]
    with subprocess.Popen([binary, *flags], stdout=subprocess.PIPE, text=True, env={}) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split()[-1] + "/api/v1"
        finally:
            server.terminate()


class Person:
    def __init__(self, api: str, token: str | None = None) -> None:
        self.api = api
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def call(self, method: str, path: str, body: Json | str | None = None) -> Any:
        data = json.dumps(body) if isinstance(body, dict) else body
        request = Request(self.api + path, data.encode() if data else None, self.headers)
        request.method = method
        with build_opener(ProxyHandler({})).open(request) as answer:
            text = answer.read().decode()
            return json.loads(text) if "json" in answer.headers.get("content-type", "") else text

    def ask(self, *messages: Json) -> Json:
        """Sends each message on one new socket, and returns the answer to the last."""
        url = self.api.replace("http", "ws", 1) + "/ws"
        with connect(url, additional_headers=self.headers, proxy=None) as socket:
            for ref, message in enumerate(messages):
                socket.send(json.dumps({**message, "ref": ref}))
                answer: Json = {}
                while answer.pop("ref", None) != ref:
                    answer = json.loads(socket.recv(60))
                assert answer["type"] != "error", answer
        return answer

    def act(self, kind: str, game_id: str, **more: Any) -> Json:
        about = {"game_id": game_id}
        return self.ask({"type": "watch", **about}, {"type": kind, **about, **more})

    def host(self, **terms: Any) -> str:
        usual = {"type": "create_lobby", "house_id": "five-rooms", "role": "gangster"}
        return str(self.ask(usual | terms)["lobby_id"])


def start(gangster: Person, sheriff: Person, **terms: Any) -> str:
    game_id = gangster.host(**terms)
    sheriff.ask({"type": "join_lobby", "lobby_id": game_id})
    return game_id


def play(game_id: str, gangster: Person, sheriff: Person, walls: Sequence[int | None]) -> Json:
    """Makes the moves, where None is the first safe wall. Returns the game."""
    game: Json = gangster.call("GET", f"/games/{game_id}")
    for wall in walls:
        safe = [legal for legal in game["legal"] if legal not in game.get("surrenders", [])]
        mover = gangster if game["turn"] == "gangster" else sheriff
        mover.act("move", game_id, version=game["version"], wall=wall or safe[0])
        game = gangster.call("GET", f"/games/{game_id}")
    return game


def populate(api: str) -> Json:
    """Leaves some of everything in the database, and returns what it is all called."""
    people: Json = {}

    def sign(path: str, name: str, **more: Any) -> Person:
        signed = Person(api).call("POST", path, {"name": name, **more})
        people[name] = {"id": signed["player"]["id"], "token": signed["token"]}
        return Person(api, signed["token"])

    fox, hare, wolf, mole = (
        sign("/accounts", name, password=PASSWORD) for name in ["Fox", "Hare", "Wolf", "Mole"]
    )
    beep, owl = sign("/accounts", "Beep", password=PASSWORD, bot=True), sign("/guests", "Owl")
    houses = {
        "grid": fox.call("POST", "/houses", GRID)["id"],
        "json": hare.call("POST", "/houses", GABLE)["id"],
        "unlisted": owl.call("POST", "/houses?name=Nest", "AAB\nCDB")["id"],
        "orphaned": mole.call("POST", "/houses", "# Hill\nAB\nCC")["id"],
    }
    fox.call("PATCH", f"/houses/{houses['grid']}", {"published": True})
    hare.call("PATCH", f"/houses/{houses['json']}", {"published": True})
    games: Json = {}

    game = games["rated_first"] = start(fox, hare, rated=True, house_id=None, clock=HOUR)
    play(game, fox, hare, [None, None])
    hare.act("resign", game)
    game = games["rated_second"] = play(game, fox, hare, [])["next_game_id"]
    play(game, hare, fox, [None, None])
    hare.act("resign", game)

    game = games["reviewed"] = start(fox, owl, house_id=houses["grid"])
    fox.act("chat", game, text="Удачи!")
    wolf.act("chat", game, text="Try wall 8")
    play(game, fox, owl, CLASSIC)
    fox.call("GET", f"/games/{game}/review")

    game = games["aborted"] = start(hare, beep, house_id=houses["json"])
    beep.act("abort", game)

    game = games["forfeited"] = start(mole, wolf, house_id=houses["orphaned"])
    play(game, mole, wolf, [None, None])
    mole.act("chat", game, text="Goodbye")
    mole.call("DELETE", "/me", {"password": PASSWORD})

    game = games["timed"] = start(fox, hare, clock=HOUR)
    play(game, fox, hare, CLASSIC[:5])
    hare.act("chat", game, text="Good luck")
    owl.act("chat", game, text="Wall 10 wins")

    game = games["untimed"] = start(owl, hare, house_id=houses["grid"], private=True)
    play(game, owl, hare, [*CLASSIC[:2], 5])
    owl.act("offer_takeback", game, version=3)
    hare.act("accept_takeback", game, version=3)
    play(game, owl, hare, CLASSIC[2:4])
    owl.act("chat", game, text="Thank you")

    game = games["duel_first"] = start(beep, wolf, duel=True, clock=HOUR)
    game = games["duel_second"] = play(game, beep, wolf, CLASSIC)["next_game_id"]
    play(game, wolf, beep, CLASSIC[:2])

    game = games["live_rated_first"] = start(wolf, hare, rated=True, house_id=None)
    play(game, wolf, hare, [None, None])
    hare.act("resign", game)
    games["live_rated_second"] = play(game, wolf, hare, [])["next_game_id"]

    computer = {"type": "play_computer", "level": 1, "house_id": "five-rooms", "role": "gangster"}
    games["computer"] = owl.ask(computer)["game"]["id"]

    hare.call("PUT", f"/me/ignored/{people['Owl']['id']}", {"distance": "muted"})
    fox.call("PUT", f"/me/ignored/{people['Wolf']['id']}", {"distance": "blocked"})
    invitation = fox.host(private=True, house_id=houses["grid"])
    names = {"people": people, "houses": houses, "games": games, "invitation": invitation}
    puzzles = [puzzle["id"] for puzzle in fox.call("GET", "/puzzles?limit=3")["items"]]
    return {"password": PASSWORD, **names, "puzzles": puzzles}


def record(api: str, names: Json) -> list[Json]:
    """What the server answers to strangers and to each person."""
    public = ["/leaderboard", "/games", "/games?status=live", "/houses?builtin=false"]
    public += ["/houses/five-rooms", "/houses/five-rooms/results"]
    public += [f"/lobbies/{names['invitation']}", f"/games/{names['games']['reviewed']}/review"]
    public += [f"/games/{names['games'][game]}/record" for game in ["reviewed", "rated_second"]]
    public += [f"/games/{game}" for game in names["games"].values()]
    public += [f"/puzzles/{one}" for one in names["puzzles"]]
    for house in names["houses"].values():
        public += [f"/houses/{house}", f"/houses/{house}/results"]
    for person in names["people"].values():
        public += [f"/players/{person['id']}", f"/players/{person['id']}/stats"]
    asked: list[Json] = [{"as": None, "get": path} for path in public]
    for name in ["Fox", "Hare", "Owl", "Beep"]:
        own = names["people"][name]["id"]
        paths = ["/me", "/me/ignored", "/me/lobbies", f"/houses?author={own}"]
        paths.append(f"/games?player={own}" if name == "Owl" else "/me/tokens")
        asked += [{"as": name, "get": path} for path in paths]
    for game in ["reviewed", "forfeited", "timed", "untimed", "duel_second"]:
        asked += [{"as": name, "watch": names["games"][game]} for name in [None, "Hare", "Owl"]]

    for one in asked:
        person = Person(api, names["people"][one["as"]]["token"] if one["as"] else None)
        if "get" in one:
            one["answer"] = person.call("GET", one["get"])
        else:
            one["answer"] = person.ask({"type": "watch", "game_id": one["watch"]})["game"]
    return asked


def command_line(binary: str) -> Json:
    """The flags, variables and commands that each `--help` names."""

    def words(*command: str) -> tuple[list[str], list[str]]:
        said = subprocess.check_output([binary, *command, "--help"], text=True, env={})
        listed = said.partition("Commands:\n")[2].partition("\n\n")[0].splitlines()
        flags = [word.strip(",=]") for word in said.split() if word.startswith(("-", "CATCHME_"))]
        return flags, [line.split()[0] for line in listed]

    flags, commands = words()
    return {"": flags + commands} | {name: words(name)[0] for name in commands if name != "help"}


def main(binary: str, folder: Path) -> None:
    def keep(name: str, text: str) -> None:
        (folder / name).write_text(text + "\n", encoding="utf-8")

    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        db = Path(scratch) / "catchme.db"
        with serving(binary, db) as api:
            names = populate(api)
        wal = db.with_name("catchme.db-wal")
        assert not wal.exists() or not wal.stat().st_size, "the WAL was not folded in"
        shutil.copyfile(db, folder / "catchme.sqlite")
        # The answers come after a restart, as they do in the tests.
        with serving(binary, db) as api:
            answers = [json.dumps(one, ensure_ascii=False) for one in record(api, names)]
            for name in ["openapi.json", "socket.schema.json"]:
                keep(name, json.dumps(Person(api).call("GET", f"/{name}"), ensure_ascii=False))
    keep("answers.jsonl", "\n".join(answers))
    keep("names.json", json.dumps(names, indent=2))
    keep("help.json", json.dumps(command_line(binary), indent=2))


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()), Path(sys.argv[2]))
