"""Follows docs/hosting.md on a throwaway machine. `.ci/package` starts it: hosting.py WORK ROOT

The commands come from the page itself. The network is private, so the page's ports are free.
"""

import json
import os
import re
import shutil
import stat
import subprocess
import sys
import textwrap
import time
from collections.abc import Callable
from contextlib import chdir, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, build_opener, install_opener, urlopen

import smoke
from machine import PATIENCE_S, Machine, booted

SOURCE = Path(__file__).resolve().parent.parent
FIRST_RELEASE = SOURCE / "server/tests/releases/0.1.0"
SITE = "http://127.0.0.1:8080"
DATA = "/var/lib/catchme"
SETTINGS = "/etc/catchme/catchme.conf"
UNITS = "catchme.service catchme-backup.service catchme-backup.timer"
HELPERS = "catchme-gateway.service catchme-worker.service"
# In tenths, of 100 for a service with no protection at all.
MOST_EXPOSURE = 15
RUSSIAN = {
    "Клуб настольных игр": "The games club",
    "Учитель": "Teacher",
    "Субботняя арена": "Saturday arena",
}


def blocks(page: str) -> list[str]:
    text = (SOURCE / "docs" / page).read_text("utf-8")
    return [textwrap.dedent(it) for it in re.findall(r"```\w+\n(.*?) *```", text, re.DOTALL)]


def block(words: str) -> str:
    (found,) = (it for it in blocks("hosting.md") if words in it)
    return found


def status(url: str) -> int:
    try:
        with urlopen(url, timeout=PATIENCE_S) as answer:
            return int(answer.status)
    except HTTPError as refusal:
        return refusal.code


def until(is_so: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        with suppress(OSError):
            if is_so():
                return
        time.sleep(0.1)
    raise TimeoutError(what)


def play(binaries: Path, site: str) -> str:
    """Plays a game on the site, and returns the game's path in the API."""
    started: list[subprocess.Popen[str]] = []
    try:
        return "/api/v1/games/" + smoke.check(binaries, site, started)
    finally:
        for process in started:
            process.kill()
            process.wait()


def sign_in(name: str, password: str) -> Any:
    return json.loads(smoke.fetch(SITE + "/api/v1/sessions", {"name": name, "password": password}))


def translation() -> None:
    translated = "".join(blocks("hosting.ru.md"))
    for russian, english in RUSSIAN.items():
        translated = translated.replace(russian, english)
    assert translated == "".join(blocks("hosting.md")), "The two hosting pages' commands differ."


def five_minutes(machine: Machine) -> None:
    machine.run(block("apt install"))
    machine.run(block('CATCHME_SITE_NAME="The games club"\n'))
    password = machine.run(block("catchme-admin add-moderator")).split()[-1]
    machine.run(block("catchme-admin backup"))
    made = machine.run(f"ls {DATA}/backups").split()
    assert len(made) == 1, "The server must leave backups to the timer."
    # Another address than 127.0.0.1, as the rest of the network would use.
    assert "The games club" in smoke.fetch("http://127.0.0.2:8080")
    token = sign_in("Teacher", password)["token"]
    queue = Request(SITE + "/api/v1/moderation/reports")
    queue.add_header("Authorization", "Bearer " + token)
    urlopen(queue, timeout=PATIENCE_S).close()
    machine.run(block("add-arena"))


def service(machine: Machine) -> None:
    assert machine.run(f"systemd-analyze verify {UNITS} {HELPERS}") == ""
    for unit in ("catchme", "catchme-backup", *HELPERS.split()):
        print(
            machine.run(
                f"systemd-analyze security --threshold={MOST_EXPOSURE} {unit}"
            ).splitlines()[-1]
        )
    assert machine.run(f"systemctl is-enabled {UNITS}").split() == ["enabled", "static", "enabled"]
    machine.run("systemctl is-active catchme-backup.timer")
    machine.run("man -w catchme catchme-server catchme-server-backup catchme-admin")
    completed = machine.run("""
        source /usr/share/bash-completion/completions/catchme-admin
        COMP_WORDS=(catchme-admin resto) COMP_CWORD=1
        $(complete -p catchme-admin | grep -o '_catchme[^ ]*') catchme-admin resto catchme-admin
        echo "${COMPREPLY[@]}"
    """)
    assert completed == "restore", completed
    assert "sudo" in machine.refuse("runuser -u nobody catchme-admin backup")

    machine.run(f"echo CATCHME_CHILDREN=perhaps >>{SETTINGS}")
    machine.refuse("systemctl restart catchme")
    until(lambda: "perhaps" in machine.run("journalctl -u catchme"), "the wrong value, in the log")
    for change, is_open in [
        (f"sed -i /perhaps/d {SETTINGS}; echo CATCHME_MEMBERS_ONLY=true >>{SETTINGS}", False),
        (f"sed -i /^CATCHME_MEMBERS_ONLY/d {SETTINGS}", False),
        (f"echo CATCHME_MEMBERS_ONLY=false >>{SETTINGS}", True),
    ]:
        machine.run(f"{change}; systemctl restart catchme")
        assert (status(SITE + "/api/v1/games") == 200) == is_open, change


def full_disk(machine: Machine) -> None:
    """The service must keep trying on a full disk, past systemd's default limit on restarts."""
    machine.run(f"""
        systemctl stop catchme
        mount -t tmpfs -o size=32m tmpfs {DATA}
        fallocate -l 32m {DATA}/filler
        mkdir /run/systemd/system/catchme.service.d
        printf '[Service]\\nRestartSec=0.1\\n' >/run/systemd/system/catchme.service.d/hurry.conf
        systemctl daemon-reload
    """)
    machine.refuse("systemctl start catchme")
    restarts = "systemctl show --value --property NRestarts catchme"
    until(lambda: int(machine.run(restarts)) > 7, "more tries on a full disk")
    machine.run(f"rm {DATA}/filler")
    until(lambda: status(SITE + "/healthz") == 200, "a start once there is room")
    machine.run(f"""
        systemctl stop catchme
        umount {DATA}
        rm -r /run/systemd/system/catchme.service.d
        systemctl daemon-reload
        systemctl start catchme
    """)


def backup_and_restore(machine: Machine, binaries: Path) -> None:
    kept = play(binaries, SITE)
    # Bare spaces and a dollar are plain text to systemd, and must be to catchme-admin.
    machine.run(f"""
        install -d -o catchme '/srv/club $copies'
        echo 'CATCHME_BACKUP_DIR=/srv/club $copies' >>{SETTINGS}
        systemctl start catchme-backup.service
        mv /srv/club*/*.db copy.db
        chown root: copy.db
        catchme-admin backup named.db
        catchme-admin backup
        ls named.db /srv/club*/*.db
        sed -i /copies/d {SETTINGS}
    """)
    lost = play(binaries, SITE)
    machine.run(f"systemctl stop catchme; truncate --size 0 {DATA}/catchme.db")
    machine.refuse("systemctl start catchme")
    until(lambda: "`restore FILE`" in machine.run("journalctl -u catchme"), "the loss, in the log")
    machine.run(block("catchme-admin restore").replace("FILE", "copy.db"))
    assert (status(SITE + kept), status(SITE + lost)) == (200, 404)
    assert machine.run(f"find {DATA} ! -user catchme") == ""


def upgrade(machine: Machine, binaries: Path) -> str:
    """The first release had no package, so its database is put under the installed one."""
    machine.run(f"systemctl stop catchme; rm -r {DATA}/*")
    shutil.copy(FIRST_RELEASE / "catchme.sqlite", machine.path(f"{DATA}/catchme.db"))
    machine.run(f"chown catchme: {DATA}/catchme.db; cd upgrade\n" + block("apt install"))
    assert machine.run("dpkg-query --show catchme").endswith("-2")
    assert "The games club" in smoke.fetch(SITE)
    machine.run(f"ls {DATA}/backups/*.db")

    names = json.loads((FIRST_RELEASE / "names.json").read_text("utf-8"))
    assert sign_in("Fox", names["password"])["player"]["id"] == names["people"]["Fox"]["id"]
    record = f"/games/{names['games']['reviewed']}/record"
    answers = map(json.loads, (FIRST_RELEASE / "answers.jsonl").read_text("utf-8").splitlines())
    pinned = next(it["answer"] for it in answers if it.get("get") == record)
    # A record may gain lines.
    lines = iter(smoke.fetch(f"{SITE}/api/v1{record}").splitlines())
    assert all(line in lines for line in pinned.splitlines())

    process = "systemctl show --value --property MainPID catchme"
    before = machine.run(process)
    machine.run("dpkg --install upgrade/*.deb")
    assert machine.run(process) not in (before, "0"), "An upgrade must restart a running server."
    return play(binaries, SITE)


def machines(machine: Machine) -> None:
    """A gateway and a worker beside the core, all started before their broker."""
    assert machine.refuse(f"systemctl is-enabled {HELPERS}").split() == ["disabled"] * 2
    machine.refuse(f"systemctl is-active {HELPERS}")
    machine.refuse(f"runuser -u catchme cat {SETTINGS}")
    machine.run(f"""
        echo CATCHME_NATS=nats://club:sesame@localhost:4222 >>{SETTINGS}
        systemctl restart catchme
        systemctl enable --now {HELPERS}
    """)
    restarts = "systemctl show --value --property NRestarts catchme-gateway"
    until(lambda: machine.run(restarts) != "0", "another try without a broker")
    machine.run("systemd-run --unit broker nats-server --addr 127.0.0.1 --user club --pass sesame")
    until(lambda: status("http://127.0.0.1:8081/healthz") == 200, "a gateway that has its core")
    until(lambda: "working" in machine.run("journalctl -u catchme-worker"), "a worker at work")
    assert "sesame" not in machine.run("journalctl -u 'catchme*'")
    process = "systemctl show --value --property MainPID catchme-gateway"
    before = machine.run(process)
    assert machine.run(f"ls /proc/{before}/root{DATA}") == ""

    # On a machine that is only a gateway, an upgrade restarts that, and starts no core.
    machine.run("systemctl disable --now catchme; dpkg --install upgrade/*.deb")
    assert machine.run(process) != before
    machine.refuse("systemctl is-active catchme")
    machine.run(f"""
        systemctl disable --now {HELPERS}
        systemctl stop broker
        sed -i /sesame/d {SETTINGS}
        systemctl enable --now catchme
    """)


def caddy(machine: Machine, binaries: Path) -> None:
    machine.run(block("CATCHME_PUBLIC_URL").replace("example.org", "localhost"))
    local = "{\nlocal_certs\nskip_install_trust\nadmin off\n}\n"
    recipe = block("reverse_proxy").replace("example.org", "localhost")
    machine.path("/etc/caddy/Caddyfile").write_text(local + recipe)
    machine.run("systemctl restart caddy")
    authority = machine.path("/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt")
    until(lambda: "END CERTIFICATE" in authority.read_text(), "Caddy's root certificate")
    os.environ["SSL_CERT_FILE"] = str(authority)
    # An opener may keep the certificates that it was made with.
    install_opener(build_opener())
    until(lambda: status("https://localhost/healthz") == 200, "an answer through Caddy")
    play(binaries, "https://localhost")
    assert (status("https://localhost/metrics"), status(SITE + "/metrics")) == (403, 200)
    machine.run("systemctl stop caddy")
    del os.environ["SSL_CERT_FILE"]


def removal(machine: Machine) -> None:
    machine.run("apt remove -y catchme")
    machine.refuse("systemctl is-active catchme catchme-backup.timer")
    machine.run(f"test ! -e /usr/bin/catchme-server; grep 'The games club' {SETTINGS}")
    sums = f"find {DATA} -type f -exec sha256sum {{}} +"
    before = machine.run(sums)
    machine.run(f"apt purge -y catchme; test ! -e {SETTINGS}")
    assert machine.run(sums) == before and "catchme.db" in before


def tarball(machine: Machine, game: str) -> None:
    """The tarball's server must take over the data that the Debian package left."""
    machine.run("userdel catchme\n" + block("tar -xzf"))
    assert status(SITE + game) == 200
    assert machine.run(f"systemd-analyze verify {UNITS} {HELPERS}") == ""
    machine.run("catchme-admin health; systemctl start catchme-backup; systemctl stop catchme")


def image(work: Path) -> None:
    """The image is built and looked into. It is not run."""
    store = ["--root", "/run/images", "--runroot", "/run/containers", "--storage-driver", "vfs"]

    def buildah(*arguments: str) -> str:
        return subprocess.check_output(["buildah", *store, *arguments], text=True).strip()

    built = buildah("build", "--quiet", "--format", "docker", "--network", "host", str(work))
    config = json.loads(buildah("inspect", "--type", "image", built))["Docker"]["config"]
    files = buildah("mount", buildah("from", "--pull-never", built))
    (volume,) = config["Volumes"]
    assert f"CATCHME_DB={volume}/catchme.db" in config["Env"]
    data = os.stat(files + volume)
    assert config["User"] == f"{data.st_uid}:{data.st_gid}" and data.st_uid != 0
    for program in (config["Entrypoint"][0], config["Healthcheck"]["Test"][1]):
        assert os.stat(files + program).st_mode & stat.S_IXOTH
    for needed in ("/etc/ssl/certs/ca-certificates.crt", "/usr/share/zoneinfo/Europe/Moscow"):
        assert os.stat(files + needed).st_mode & stat.S_IROTH


def main(work: Path, root: Path) -> None:
    translation()
    packages = work / "target/packages"
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(HOME=folder, XDG_CONFIG_HOME=folder, no_proxy="*")
        with booted(root) as machine:
            for package in packages.glob("catchme*"):
                shutil.copy(package, machine.path("/root"))
            shutil.copytree(work / "upgrade", machine.path("/root/upgrade"))
            five_minutes(machine)
            binaries = Path(shutil.copy(machine.path("/usr/bin/catchme"), folder)).parent
            service(machine)
            full_disk(machine)
            backup_and_restore(machine, binaries)
            game = upgrade(machine, binaries)
            machines(machine)
            caddy(machine, binaries)
            removal(machine)
            tarball(machine, game)
        image(work)
    print("ok: the hosting page can be followed")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]).resolve())
