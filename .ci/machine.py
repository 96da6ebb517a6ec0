"""A throwaway machine with a real systemd: a copy-on-write view of a root folder, in a container.

The caller must be root, in mount and network namespaces of its own. The machine shares the network.
"""

import os
import re
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

PATIENCE_S = 120
VARIABLES = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "HOME": "/root"}
# Removes from the copy what belongs to the real machine: its services, disks and any game server.
FORGET = """
rm -rf /etc/systemd/system /etc/fstab /etc/machine-id /usr/sbin/policy-rc.d
mkdir /etc/systemd/system
systemd-machine-id-setup
dpkg --purge catchme
rm -rf /etc/catchme /var/lib/catchme /usr/local/bin/catchme* /usr/local/lib/systemd
rm -f /var/lib/man-db/auto-update
"""


@dataclass
class Machine:
    init: int

    def path(self, inside: str) -> Path:
        return Path(f"/proc/{self.init}/root{inside}")

    def attempt(self, script: str) -> "subprocess.CompletedProcess[str]":
        """Runs a script as root, in /root, until a command fails. Both outputs are in `stdout`."""
        enter = ["nsenter", f"--target={self.init}", "--all", "--root", "--wd"]
        return subprocess.run(
            [*enter, "bash", "-ec", "cd\n" + script],
            env=VARIABLES,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=PATIENCE_S,
        )

    def run(self, script: str) -> str:
        done = self.attempt(script)
        assert done.returncode == 0, f"{script}\nfailed with {done.returncode}:\n{done.stdout}"
        return done.stdout.strip()

    def refuse(self, script: str) -> str:
        done = self.attempt(script)
        assert done.returncode != 0, f"{script}\nshould have failed:\n{done.stdout}"
        return done.stdout.strip()


def init_once_ready(notices: socket.socket) -> int:
    said: dict[str, str] = {}
    while "READY" not in said:
        said.update(re.findall(r"(?m)^(\w+)=(.*)", notices.recv(4096).decode()))
    return int(said["X_NSPAWN_LEADER_PID"])


@contextmanager
def booted(root: Path) -> Iterator[Machine]:
    """Nothing that the machine does reaches `root`. If the block fails, its log is printed."""
    for kind in ("mnt", "net"):
        is_shared = os.path.samefile(f"/proc/self/ns/{kind}", f"/proc/{os.getppid()}/ns/{kind}")
        assert not is_shared, "Start this with `unshare --mount --net`, as .ci/package does."
    with (
        TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notices,
    ):
        mounts = f"""
            ip link set lo up
            mount -t tmpfs tmpfs /run
            mkdir /run/changes /run/work /run/machine
            mount -t overlay overlay -o lowerdir={root},upperdir=/run/changes,workdir=/run/work \
                /run/machine
        """
        subprocess.run(["sh", "-ec", mounts], check=True)
        forget = ["chroot", "/run/machine", "sh", "-ec", "exec 2>&1" + FORGET]
        subprocess.run(forget, env=VARIABLES, stdout=subprocess.DEVNULL, check=True)

        notices.bind(f"{folder}/notices")
        notices.settimeout(PATIENCE_S)
        options = "--quiet --register=no --keep-unit --notify-ready=yes --link-journal=no"
        options += " --console=passive --resolv-conf=off --timezone=off --directory=/run/machine"
        container = subprocess.Popen(
            ["systemd-nspawn", *options.split(), "--boot", "systemd.unit=basic.target"],
            env={**VARIABLES, "NOTIFY_SOCKET": notices.getsockname()},
            stdout=subprocess.DEVNULL,
        )
        machine = None
        try:
            machine = Machine(init_once_ready(notices))
            yield machine
        except Exception:
            if machine:
                print(machine.attempt("journalctl -n 40 -u 'ca*'").stdout, file=sys.stderr)
            raise
        finally:
            container.terminate()
            container.wait()
