"""The example bot and the series, against the built server: python -m unittest discover examples"""

import json
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

from series import call
from websockets.sync.client import connect

HERE = Path(__file__).resolve().parent
SERVER = HERE.parent / "target" / "debug" / "catchme-server"
CLOCK = {"initial_s": 600, "increment_s": 0}
os.environ["no_proxy"] = "127.0.0.1"


class Visitor:
    """A guest, with a socket that follows what it asks for."""

    def __init__(self, test, token):
        api = test.api
        self.token = token or call(api + "/guests", "", "POST", {})["token"]
        address = api.replace("http", "ws", 1) + "/ws?follow=asked"
        headers = {"Authorization": "Bearer " + self.token}
        self.socket = test.enterContext(connect(address, additional_headers=headers))

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def until(self, kind, **fields):
        while True:
            message = json.loads(self.socket.recv(60))
            if message["type"] == kind and fields.items() <= message.items():
                return message
            assert message["type"] != "error", message

    def challenge(self, bot_id, **terms):
        terms = {"house_id": "five-rooms", "role": "gangster", **terms}
        self.send("create_lobby", opponent_id=bot_id, **terms)
        return self.until("lobby_created")["lobby_id"]

    def sit(self, game_id):
        self.until("game_ready", game_id=game_id)
        self.send("watch", game_id=game_id)
        self.until("snapshot")

    def exchange(self, game_id, version=0):
        """Crosses wall 1, and waits for the bot's reply."""
        self.send("move", game_id=game_id, version=version, wall=1)
        self.until("moved", game_id=game_id, version=version + 2)


class Site(unittest.TestCase):
    flags = ()

    def setUp(self):
        self.folder = self.enterContext(TemporaryDirectory())

    def spawn(self, command, **env):
        env = {**os.environ, **env}
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def serve(self, address):
        command = [SERVER, "--listen", address, "--house-stock", "0", "--db", f"{self.folder}/db"]
        self.server = self.spawn([*command, *self.flags], RUST_LOG="warn")
        self.site = self.server.stdout.readline().split()[-1]
        self.api = self.site + "/api/v1"

    def start_bot(self, **env):
        account = {"name": "Beep", "password": "a long password", "bot": True}
        self.session = call(self.api + "/accounts", "", "POST", account)
        command = [sys.executable, HERE / "bot.py", self.site]
        self.bot = self.spawn(command, CATCHME_TOKEN=self.session["token"], **env)
        return self.session["player"]["id"]

    def visitor(self, token=None):
        return Visitor(self, token)

    def next_lobby(self):
        return next(line for line in self.bot.stdout if line.startswith("Waiting")).split()[-1]


class Bots(Site):
    def setUp(self):
        super().setUp()
        self.serve("127.0.0.1:0")

    def series(self, *words):
        command = [sys.executable, "series.py", self.site, *words]
        return subprocess.run(command, cwd=HERE, capture_output=True, text=True, timeout=120)

    def test_a_visitor_who_walks_away_keeps_nobody_waiting(self):
        bot = self.start_bot(CATCHME_PATIENCE_S="0")
        for _ in range(2):
            idler = self.visitor()
            idler.send("join_lobby", lobby_id=self.next_lobby())
            idler.until("snapshot")
        game_id = idler.challenge(bot, clock=CLOCK)
        idler.until("game_ready", game_id=game_id)
        ending = next(line for line in self.bot.stdout if line.startswith("Game over"))
        self.assertIn("aborted", ending)

    def test_games_go_on_side_by_side_and_through_a_restart(self):
        bot = self.start_bot()
        games = {}
        for clock in (None, None, CLOCK):
            visitor = self.visitor()
            game_id = visitor.challenge(bot, clock=clock)
            visitor.sit(game_id)
            games[game_id] = visitor.token
        self.server.kill()
        self.server.wait()
        self.serve(self.site.removeprefix("http://"))
        for game_id, token in games.items():
            visitor = self.visitor(token)
            visitor.send("watch", game_id=game_id)
            visitor.exchange(game_id)
            self.assertEqual(call(f"{self.api}/games/{game_id}")["version"], 2)

    def test_it_agrees_to_a_takeback_and_a_rematch(self):
        visitor = self.visitor()
        game_id = visitor.challenge(self.start_bot())
        visitor.sit(game_id)
        visitor.exchange(game_id)
        visitor.send("offer_takeback", game_id=game_id, version=2)
        self.assertEqual(visitor.until("snapshot")["game"]["moves"], [])
        visitor.exchange(game_id, 3)
        visitor.send("resign", game_id=game_id)
        visitor.send("rematch", game_id=game_id)
        rematch = visitor.until("snapshot", previous_game_id=game_id)["game"]["id"]
        visitor.until("moved", game_id=rematch, role="gangster")

    def test_a_second_timed_challenge_is_taken_when_the_first_game_ends(self):
        bot, first, second = self.start_bot(), self.visitor(), self.visitor()
        playing = first.challenge(bot, clock=CLOCK)
        first.sit(playing)
        waiting = second.challenge(bot, clock=CLOCK)
        first.exchange(playing)
        first.send("resign", game_id=playing)
        second.sit(waiting)
        second.exchange(waiting)

    def test_a_revoked_token_ends_it(self):
        self.start_bot()
        self.next_lobby()
        call(self.api + "/sessions", self.session["token"], "DELETE")
        self.assertEqual(self.bot.wait(60), 1)

    def test_a_series_prints_the_score_of_the_games_that_were_stored(self):
        done = self.series("bot.py", "bot.py", "--games", "6")
        self.assertEqual(done.returncode, 0, done.stderr)
        games = [call(f"{self.api}/games/{it}") for it in re.findall(r"/games/(\w+)", done.stdout)]
        first = games[0]["players"]["gangster"]
        wins = sum(game["players"][game["result"]["winner"]] == first for game in games)
        self.assertEqual(
            [game["players"]["gangster"] == first for game in games], [True, False] * 3
        )
        self.assertEqual(done.stdout.splitlines()[-1], f"A (bot.py) {wins} - {6 - wins} B (bot.py)")
        self.assertEqual(first["kind"], "deleted")

    def test_a_series_names_what_is_wrong(self):
        for words, cause in [
            (["bot.py", "./missing"], "Cannot run ./missing"),
            (["bot.py", "false"], "false did not come online"),
            (["bot.py", "bot.py", "--house", "nowhere"], "house"),
        ]:
            done = self.series(*words)
            self.assertEqual(done.returncode, 1)
            self.assertIn(cause, done.stderr)
            self.assertNotIn("Traceback", done.stderr)
