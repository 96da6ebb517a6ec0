"""Pins a release: `python pin.py BINARY FOLDER`. See README.md."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from http.cookiejar import CookieJar
from pathlib import Path
from typing import Any
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from websockets.sync.client import ClientConnection, connect

Json = dict[str, Any]
PASSWORD = "correct horse"
CLASSIC = [1, 4, 8, 5, 13, 10, 11, 14, 6, 2, 9]
HOUR = {"initial_s": 3600, "increment_s": 2}
GRID = "# Нора\nAABBCC\nDDDEEE"
GABLE = """{"name": "Gable", "rooms": [
  {"id": "A", "name": "Attic", "outline": [[0, 2], [2, 0], [4, 2]]},
  {"id": "B", "outline": [[0, 2], [4, 2], [4, 5], [0, 5]]}]}"""
# The stored times from which something lapses by the calendar. The tests move each of them forward
# by the pin's age, in milliseconds, so that every run finds the database as fresh as the first did.
RENEWAL = """UPDATE tournaments SET touched_at = touched_at + :age, wake_at = wake_at + :age;
UPDATE players SET silenced_until = silenced_until + :age;
UPDATE complaints SET closed_at = closed_at + :age;
UPDATE challenges SET answered_at = answered_at + :age;
UPDATE rematch_offers SET made_at = made_at + :age;"""


@contextmanager
def serving(binary: str, db: Path) -> Iterator[str]:
    """Runs the server, and gives the address of its API."""
    flags = ["--listen", "127.0.0.1:0", "--no-rate-limits", "--house-stock", "0", "--db", str(db)]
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
        # Only somebody without a token sends these back, as a browser does.
        self.cookies = CookieJar()

    def call(self, method: str, path: str, body: Json | str | None = None) -> Any:
        data = json.dumps(body) if isinstance(body, dict) else body
        request = Request(self.api + path, data.encode() if data else None, self.headers)
        request.method = method
        cookies = HTTPCookieProcessor(None if self.headers else self.cookies)
        with build_opener(ProxyHandler({}), cookies).open(request) as answer:
            text = answer.read().decode()
            return json.loads(text) if "json" in answer.headers.get("content-type", "") else text

    def connect(self) -> ClientConnection:
        url = self.api.replace("http", "ws", 1) + "/ws"
        return connect(url, additional_headers=self.headers, proxy=None)

    def ask(self, *messages: Json) -> Json:
        """Sends each message on one new socket, and returns the answer to the last."""
        with self.connect() as socket:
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
    # A public lobby lapses soon after its host's last socket has closed.
    with gangster.connect():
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


class Site:
    """A running server, and the names of what has been stored on it."""

    def __init__(self, binary: str, db: Path, api: str) -> None:
        self.command, self.api = [binary, "--db", str(db)], api
        self.names: Json = {"password": PASSWORD, "people": {}, "houses": {}, "games": {}}

    def sign(self, path: str, name: str, **more: Any) -> Person:
        signed = Person(self.api).call("POST", path, {"name": name, **more})
        self.names["people"][name] = {"id": signed["player"]["id"], "token": signed["token"]}
        if "recovery_code" in signed:
            self.names["people"][name]["recovery_code"] = signed["recovery_code"]
        return self.person(name)

    def person(self, name: str) -> Person:
        return Person(self.api, self.names["people"][name]["token"])

    def id(self, name: str) -> str:
        return str(self.names["people"][name]["id"])

    def operate(self, *words: str) -> None:
        subprocess.run([*self.command, *words], check=True, capture_output=True, env={})


def until(is_so: Callable[[], Any]) -> None:
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)


def store_games(site: Site) -> None:
    """Accounts, houses, and games that are over or under way."""
    sign, people = site.sign, site.names["people"]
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
    games: Json = site.names["games"]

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
    site.names |= {"houses": houses, "invitation": invitation}


def store_friends(site: Site) -> None:
    """Slow games, head starts, challenges, a rematch offer, follows and settings."""
    lynx, stoat = (site.sign("/accounts", name, password=PASSWORD) for name in ["Lynx", "Stoat"])
    vole, games = site.sign("/guests", "Vole"), site.names["games"]
    lynx.call("PUT", f"/me/following/{site.id('Stoat')}")
    lynx.call("PUT", f"/me/following/{site.id('Vole')}")
    lynx.call("PATCH", "/me/settings", {"challenges": "followed"})
    vole.call("PATCH", "/me/settings", {"hidden": True})

    game = games["rematch_offered"] = start(lynx, stoat)
    play(game, lynx, stoat, CLASSIC)
    stoat.act("rematch", game)
    game = games["slow"] = start(lynx, stoat, days_per_move=3)
    play(game, lynx, stoat, CLASSIC[:4])
    games["opening"] = start(stoat, vole, opening=CLASSIC[:4])
    games["dealt"] = start(vole, stoat, house_id="manor", head_start=True)

    declined = lynx.host(opponent_id=site.id("Vole"))
    vole.ask({"type": "cancel_lobby", "lobby_id": declined})
    site.names["challenge"] = stoat.host(opponent_id=site.id("Lynx"), days_per_move=7)


def solve(solver: Person, path: str, line: list[int]) -> None:
    for plies in range(1, len(line) + 1, 2):
        assert solver.call("POST", f"{path}/moves", {"moves": line[:plies]})["correct"]


def store_lessons(site: Site) -> None:
    """Tries at puzzles, and a guest's homework with two pupils."""
    heron, newt = site.sign("/guests", "Heron"), site.sign("/guests", "Newt")
    stoat, stranger = site.person("Stoat"), Person(site.api)
    puzzles = [it["id"] for it in heron.call("GET", "/puzzles?grade=easy&limit=3")["items"]]
    lines = [stranger.call("POST", f"/puzzles/{it}/solution")["line"] for it in puzzles]
    newt.call("POST", f"/puzzles/{puzzles[0]}/solution")
    solve(newt, f"/puzzles/{puzzles[1]}", lines[1])
    solve(stoat, f"/puzzles/{puzzles[0]}", lines[0])
    stoat.call("POST", "/me/puzzles", {"solved": [puzzles[2]]})

    made = heron.call("POST", "/homework", {"title": "Неделя 1", "task": {"puzzle_id": puzzles[0]}})
    path, source = f"/homework/{made['id']}", site.names["games"]["rematch_offered"]
    tasks = heron.call("POST", f"{path}/tasks", {"game_id": source, "ply": 9})["tasks"]
    first, second = (f"{path}/tasks/{task['id']}" for task in tasks)
    newt.call("POST", f"{path}/pupils", {"name": "Тритон"})
    solve(newt, first, lines[0])
    assert not newt.call("POST", f"{second}/moves", {"moves": [2]})["correct"]
    stoat.call("POST", f"{path}/pupils", {"name": "Stoat, 5B"})
    stoat.call("POST", f"{first}/solution")
    site.names |= {"puzzles": puzzles, "homework": made["id"]}


def store_moderation(site: Site) -> None:
    """A moderator, members, reports, and an act of each kind that lasts."""
    badger = site.sign("/accounts", "Badger", password=PASSWORD)
    site.operate("add-moderator", "Badger")
    kept, revoked = (
        badger.call("POST", "/moderation/invitations", {"label": label}) for label in ["5B", "6A"]
    )
    otter = site.sign("/members", "Otter", code=kept["code"])
    mink = site.sign("/members", "Mink", code=revoked["code"])
    site.person("Lynx").call("POST", "/members", {"code": kept["code"]})
    rat, toad = site.sign("/guests", "Rat"), site.sign("/guests", "Toad")
    site.sign("/accounts", "Weasel", password=PASSWORD)

    house = site.names["houses"]["hidden"] = rat.call("POST", "/houses", "# Sewer\nAB\nCD")["id"]
    game = site.names["games"]["reported"] = start(otter, toad)
    line = toad.act("chat", game, text="You are slow")["line"]["id"]
    otter.act("chat", game, text="Be kind")
    play(game, otter, toad, CLASSIC)
    play(start(mink, rat), mink, rat, CLASSIC)
    otter.call("POST", "/reports", {"subject": "message", "id": line, "note": "Rude"})
    report = badger.call("GET", "/moderation/reports")["items"][0]["id"]
    otter.call("POST", "/reports", {"subject": "player", "id": site.id("Mink"), "note": "Stalls"})

    def act(kind: str, target_id: str, **more: Any) -> str:
        body = {"kind": kind, "target_id": target_id, **more}
        return str(badger.call("POST", "/moderation/acts", body)["act"]["id"])

    badger.call("POST", f"/moderation/acts/{act('ban', site.id('Otter'))}/undo")
    site.names["member_codes"] = {"open": kept["code"], "revoked": revoked["code"]}
    site.names["acts"] = {
        "hide_message": act("hide_message", line, report_id=report),
        "hide_house": act("hide_house", house),
        "silence": act("silence", site.id("Toad"), minutes=30 * 24 * 60),
        "rename": act("rename", site.id("Weasel"), name="Ermine"),
        "ban": act("ban", site.id("Rat")),
        "revoke_invitation": act("revoke_invitation", revoked["id"]),
    }


def store_browser(site: Site) -> None:
    """The cookies of a browser whose guest has signed in to an account."""
    browser = Person(site.api)
    guest = browser.call("POST", "/guests", {"name": "Wren"})
    site.names["people"]["Wren"] = {"id": guest["player"]["id"], "token": guest["token"]}
    site.names["houses"]["set_aside"] = browser.call("POST", "/houses", "# Perch\nAB\nAC")["id"]
    browser.call("POST", "/sessions", {"name": "Stoat", "password": PASSWORD})
    site.names["cookies"] = {cookie.name: cookie.value for cookie in browser.cookies}
    assert len(site.names["cookies"]) == 2


def store_tournaments(site: Site) -> None:
    """One in each state, and a scheduled arena. They come last, since their games do not wait."""
    heron = site.person("Heron")
    people = {site.id(name): site.person(name) for name in ["Lynx", "Stoat", "Newt", "Otter"]}

    def hold(name: str, **terms: Any) -> str:
        usual = {"name": name, "system": "swiss", "clock": None, "house_id": "five-rooms"}
        made = heron.call("POST", "/tournaments", usual | terms)["id"]
        for number, person in enumerate(people.values(), 1):
            person.call("POST", f"/tournaments/{made}/players", {"name": f"Seat {number}"})
        return str(made)

    def begin_round(tournament: str) -> list[tuple[str, Person, Person]]:
        pairings = heron.call("POST", f"/tournaments/{tournament}/rounds", {})["pairings"]
        duels = [(it["game_ids"][0], *it["player_ids"]) for it in pairings if not it["points"]]
        return [(game, people[one], people[other]) for game, one, other in duels]

    def play_round(tournament: str) -> None:
        for game, one, other in begin_round(tournament):
            second = play(game, one, other, CLASSIC)["next_game_id"]
            play(second, other, one, [1, 2, 5])
        until(lambda: heron.call("GET", f"/tournaments/{tournament}")["playing"] == 0)

    finished = hold("Autumn cup", system="round_robin")
    for _ in range(3):
        play_round(finished)
    until(lambda: heron.call("GET", f"/tournaments/{finished}")["status"] == "finished")
    resting = hold("Winter cup", rounds=2, private=True)
    play_round(resting)
    unbegun = hold("Spring cup", system="arena", minutes=30, clock=HOUR)
    # A round seals its house, so this one is in a house that nothing else here uses.
    playing = hold("Summer cup", rounds=1, house_id="farm")
    for duel in begin_round(playing):
        play(*duel, [None, None])
    site.operate("add-arena", "--at=19:00", "--zone=UTC", "--name=Evening arena", "--house=castle")
    held = {"finished": finished, "resting": resting, "unbegun": unbegun, "playing": playing}
    site.names["tournaments"] = held


def record(api: str, names: Json) -> list[Json]:
    """What the server answers to strangers and to each person."""
    public = ["/leaderboard", "/games", "/games?status=live", "/houses?builtin=false"]
    public += ["/houses/five-rooms", "/houses/five-rooms/results"]
    public += [f"/lobbies/{names['invitation']}", f"/games/{names['games']['reviewed']}/review"]
    public += [f"/games/{names['games'][game]}/record" for game in ["reviewed", "rated_second"]]
    public += [f"/games/{game}" for game in names["games"].values()]
    public += [f"/puzzles/{one}" for one in names["puzzles"]]
    for house in (house for name, house in names["houses"].items() if name != "hidden"):
        public += [f"/houses/{house}", f"/houses/{house}/results"]
    for person in names["people"].values():
        public += [f"/players/{person['id']}", f"/players/{person['id']}/stats"]
    public += ["/tournaments?status=finished", f"/homework/{names['homework']}"]
    for held in names["tournaments"].values():
        public += [f"/tournaments/{held}", f"/tournaments/{held}/pairings"]
    public.append(f"/tournaments/{names['tournaments']['finished']}/standings.csv")
    asked: list[Json] = [{"as": None, "get": path} for path in public]
    for name in ["Fox", "Hare", "Owl", "Beep"]:
        own = names["people"][name]["id"]
        paths = ["/me", "/me/ignored", "/me/lobbies", f"/houses?author={own}"]
        paths.append(f"/games?player={own}" if name == "Owl" else "/me/tokens")
        asked += [{"as": name, "get": path} for path in paths]
    homework, lynx = f"/homework/{names['homework']}", names["people"]["Lynx"]["id"]
    moderation = ["reports", "reports?closed=true", "acts", "invitations"]
    for name, paths in {
        "Lynx": ["/me/inbox", "/me/following", "/me/settings", f"/tournaments?player={lynx}"],
        "Stoat": ["/me/inbox", "/me/lobbies", "/me/puzzles", "/me/recovery", homework],
        "Vole": ["/me/settings"],
        "Newt": ["/me/puzzles", "/homework?started=true", homework],
        "Heron": ["/homework", homework, f"{homework}/results.csv"],
        "Badger": [f"/moderation/{path}" for path in moderation],
    }.items():
        asked += [{"as": name, "get": path} for path in paths]
    for game in ["reviewed", "forfeited", "timed", "untimed", "duel_second", "reported"]:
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
        flags = re.findall(r"(?<!\S)(?:--?|CATCHME_)\w[\w-]*", said)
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
            site = Site(binary, db, api)
            store_games(site)
            store_friends(site)
            store_lessons(site)
            store_moderation(site)
            store_browser(site)
            store_tournaments(site)
        names = site.names | {"pinned_at_ms": int(time.time() * 1000)}
        wal = db.with_name("catchme.db-wal")
        assert not wal.exists() or not wal.stat().st_size, "the WAL was not folded in"
        shutil.copyfile(db, folder / "catchme.sqlite")
        # The answers come after a restart, as they do in the tests.
        with serving(binary, db) as api:
            answers = [json.dumps(one, ensure_ascii=False) for one in record(api, names)]
            for name in ["openapi.json", "socket.schema.json"]:
                keep(name, json.dumps(Person(api).call("GET", f"/{name}"), ensure_ascii=False))
    keep("answers.jsonl", "\n".join(answers))
    keep("renewal.sql", RENEWAL)
    keep("names.json", json.dumps(names, indent=2))
    keep("help.json", json.dumps(command_line(binary), indent=2))


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()), Path(sys.argv[2]))
