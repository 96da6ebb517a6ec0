"""The example bot behind a real gateway, while the core restarts. It needs nats-server."""

import json
import socket
import socketserver
import time
from contextlib import suppress
from pathlib import Path
from signal import SIGCONT, SIGSTOP
from threading import Thread
from urllib.parse import urlsplit
from urllib.request import urlopen

from series import call
from test_bots import CLOCK, SERVER, Site


def copy(source: socket.socket, sink: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


class Proxy(socketserver.ThreadingTCPServer):
    """Passes sockets to the gateway, and counts them. All else goes to the core."""

    daemon_threads = True

    def __init__(self, core: str, gateway: str) -> None:
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self.core, self.gateway, self.sockets = urlsplit(core), urlsplit(gateway), 0

    def finish_request(self, request: socket.socket, client_address: object) -> None:
        is_socket = b"/api/v1/ws" in request.recv(100, socket.MSG_PEEK)
        self.sockets += is_socket
        to = self.gateway if is_socket else self.core
        with suppress(OSError), socket.create_connection((to.hostname, to.port)) as behind:
            Thread(target=copy, args=(behind, request), daemon=True).start()
            copy(request, behind)


def until(find):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(OSError, ValueError):
            if found := find():
                return found
        time.sleep(0.05)
    raise TimeoutError


class Pauses(Site):
    def setUp(self) -> None:
        super().setUp()
        where = ["-a", "127.0.0.1", "-p", "-1", "--ports_file_dir", self.folder]
        self.spawn(["nats-server", *where, "--log", f"{self.folder}/nats.log"])
        ports = until(
            lambda: [json.loads(it.read_text()) for it in Path(self.folder).glob("*.ports")]
        )
        self.flags = ("--nats", ports[0]["nats"][0])
        self.serve("127.0.0.1:0")
        self.core = self.site
        command = [SERVER, "gateway", *self.flags, "--listen", "127.0.0.1:0"]
        gateway = self.spawn(command, RUST_LOG="error").stdout.readline().split()[-1]
        until(lambda: not urlopen(gateway + "/healthz").close())
        self.proxy = self.enterContext(Proxy(self.core, gateway))
        Thread(target=self.proxy.serve_forever).start()
        self.addCleanup(self.proxy.shutdown)
        self.site = f"http://127.0.0.1:{self.proxy.server_address[1]}"
        self.api = self.site + "/api/v1"

    def test_it_plays_on_and_hosts_one_lobby_again_on_the_same_socket(self) -> None:
        bot, visitor = self.start_bot(), self.visitor()
        self.next_lobby()
        game_id = visitor.challenge(bot, clock=CLOCK)
        visitor.sit(game_id)
        # The bot's reply falls into the pause.
        self.bot.send_signal(SIGSTOP)
        visitor.send("move", game_id=game_id, version=0, wall=1)
        visitor.until("moved", version=1)
        self.server.kill()
        self.server.wait()
        self.bot.send_signal(SIGCONT)
        visitor.until("paused")
        self.serve(urlsplit(self.core).netloc)

        until(lambda: call(f"{self.api}/games/{game_id}")["version"] == 2)
        lobby_id = self.next_lobby()
        self.assertEqual([it["id"] for it in call(self.api + "/lobbies")["items"]], [lobby_id])
        self.assertEqual(self.proxy.sockets, 2)
