"""Prints the licences of Parlor's assets and of every crate in one build.

usage: licences.py PACKAGE TARGET
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice|^ofl", re.IGNORECASE)


def cargo(*arguments):
    command = ["cargo", *arguments, "--locked"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def crates(package, target):
    """The published crates that are compiled into `package`."""
    tree = cargo("tree", "-p", package, "--target", target, "-e", "normal", "--prefix", "none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))
    return [
        crate
        for crate in metadata["packages"]
        if crate["source"] and (crate["name"], f"v{crate['version']}") in used
    ]


def notices(paths):
    files = (path for path in sorted(paths) if path.is_file() and NOTICE.search(path.name))
    return [(path, path.read_text(encoding="utf-8", errors="replace").strip()) for path in files]


def main(package, target):
    covered = defaultdict(list)
    for path, text in notices(ROOT.glob("*")) + notices((ROOT / "assets").rglob("*")):
        covered[text].append(f"Parlor ({path.relative_to(ROOT).as_posix()})")

    for crate in crates(package, target):
        name = f"{crate['name']} {crate['version']} ({crate['license']})"
        found = notices(Path(crate["manifest_path"]).parent.glob("*"))
        for _, text in found:
            covered[text].append(name)
        if not found:
            covered[f"Published without a licence file. See {crate['repository']}"].append(name)

    sys.stdout.reconfigure(encoding="utf-8")
    for text, names in covered.items():
        print("=" * 80, *names, "-" * 80, text, "", sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
