"""Gathers the Rust crates in botscope.exe: crates.py LICENCES.txt SOURCE_FOLDER"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

LICENCE_NAMES = ("license", "licence", "copying", "copyright", "notice", "ofl", "ufl", "unlicense")


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked", "--quiet"], text=True)


def is_licence(file: Path) -> bool:
    is_named_so = file.name.lower().startswith(LICENCE_NAMES) and file.suffix not in (".rs", ".py", ".c", ".h")
    is_of_font = file.parent.name == "fonts" and file.suffix == ".txt"
    return file.is_file() and (is_named_so or is_of_font)


def main(licences: Path, source: Path) -> None:
    tree = cargo("tree", "--package=botscope", "--target=x86_64-pc-windows-gnu", "--edges=no-dev", "--prefix=none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version=1"))["packages"]

    source.mkdir(parents=True)
    rows = []
    users_of_text = defaultdict(list)
    for package in packages:
        name, version = package["name"], package["version"]
        if package["source"] is None or (name, f"v{version}") not in used:
            continue
        folder = Path(package["manifest_path"]).parent
        (source / folder.name).symlink_to(folder)
        authors = ", ".join(package["authors"]) or "its contributors"
        rows.append(f"{name} {version}: {package['license']}. By {authors}.")
        # At any depth, since C libraries and fonts that a crate carries have their own.
        for file in sorted(filter(is_licence, folder.rglob("*"))):
            users_of_text[file.read_text(errors="replace").strip()].append(f"{name} ({file.name})")

    texts = (f"{'=' * 100}\n{', '.join(users)}\n\n{text}\n" for text, users in users_of_text.items())
    heading = "The Rust crates that botscope.exe is built from, and then the licences that they come with.\n"
    licences.write_text("\n".join([heading, *rows, "", *texts]))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
