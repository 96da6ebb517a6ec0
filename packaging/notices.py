"""Prints the licences of the crates that are compiled into the two programs."""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

PROGRAMS = ["--package", "catchme-server", "--package", "catchme-cli"]
LICENCE_NAMES = ("license", "licence", "copying", "notice", "unlicense")
LIBC = """\
The static Linux programs also hold the GNU C Library, under the LGPL 2.1 or later:
https://www.gnu.org/software/libc/. In this project's source, packaging/compile links them with
another version of it.
"""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def main() -> None:
    tree = cargo("tree", *PROGRAMS, "--edges", "normal,no-proc-macro", "--prefix", "none")
    used = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    host = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    metadata = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", host))

    lines = [LIBC]
    crates_by_text: dict[str, list[str]] = defaultdict(list)
    for crate in metadata["packages"]:
        name = f"{crate['name']} v{crate['version']}"
        if name not in used or crate["source"] is None:
            continue
        lines.append(f"{name}: {crate['license']}")
        # Bundled C libraries keep their licences in folders of their own.
        for file in sorted(Path(crate["manifest_path"]).parent.rglob("*")):
            if file.name.lower().startswith(LICENCE_NAMES) and file.is_file():
                crates_by_text[file.read_text("utf-8", "replace").strip()].append(name)
    for text, crates in crates_by_text.items():
        lines += ["", "=" * 78, *dict.fromkeys(crates), "", text]
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main()
