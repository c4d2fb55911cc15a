#!/usr/bin/env python3
"""Builds the release of antsc for this platform, and packages it in target/dist.

program   only target/release/antsc
archive   a .tar.gz, or on Windows a .zip, with the program, the licences and the completions
wheel     a Python wheel with the program and the licences; it needs maturin on the path
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent

# Cargo and maturin both get these variables, so that maturin finds the program built and does not link it again.
ENVIRONMENT = {
    **os.environ,
    # A new installation of Windows lacks the DLL of the C runtime.
    "CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS": "-C target-feature=+crt-static",
}

# Each shell looks for its completions under its own name.
COMPLETIONS = {
    "bash": "antsc.bash",
    "elvish": "antsc.elv",
    "fish": "antsc.fish",
    "powershell": "_antsc.ps1",
    "zsh": "_antsc",
}

THIRD_PARTY = "LICENSE-THIRD-PARTY"


def output(*command: str | Path) -> str:
    """Runs a command in the repository's root, and returns its output. A failure ends the script."""
    result = subprocess.run(command, cwd=ROOT, env=ENVIRONMENT, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if result.returncode:
        sys.exit(f"{command[0]} ended with status {result.returncode}")
    return result.stdout


def build_program() -> Path:
    """Builds the program that every package holds, and returns its path."""
    messages = output("cargo", "build", "--locked", "--release", "-p", "ant-cli", "--message-format=json-render-diagnostics")
    programs = [json.loads(message).get("executable") for message in messages.splitlines()]
    return Path(next(filter(None, programs)))


def host() -> str:
    return output("rustc", "--print", "host-tuple").strip()


def workspace() -> Any:
    return json.loads(output("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", host()))


def third_party_licences() -> str:
    """Returns the licences of the crates that are linked into the program. Crates with the same text share a copy."""
    tree = output("cargo", "tree", "--locked", "-p", "ant-cli", "--edges=normal,no-proc-macro", "--prefix=none")
    linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    crates_by_text: dict[str, list[str]] = {}
    for crate in workspace()["packages"]:
        if crate["source"] is None or (crate["name"], crate["version"]) not in linked:
            continue
        folder = Path(crate["manifest_path"]).parent
        files = [file for file in sorted(folder.iterdir()) if re.match("licen[cs]e|copy|notice", file.name.lower())]
        texts = [file.read_text(encoding="utf-8", errors="replace").strip() for file in files if file.is_file()]
        for text in texts or [f"This crate is published without the text of its licence. See {crate['repository']}"]:
            crates_by_text.setdefault(text, []).append(f"{crate['name']} {crate['version']} ({crate['license']})")
    sections = ["\n".join(crates) + f"\n\n{text}\n" for text, crates in crates_by_text.items()]
    heading = "antsc contains Rust's standard library (MIT OR Apache-2.0), and the crates below.\n"
    return f"\n{'-' * 80}\n\n".join([heading, *sections])


def build_archive(program: Path, destination: Path) -> None:
    version = output(program, "--version").split()[-1]
    name = f"antsc-{version}-{host()}"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        (folder / "completions").mkdir(parents=True)
        for file in [program, ROOT / "README.md", ROOT / "LICENSE-APACHE", ROOT / "LICENSE-MIT"]:
            shutil.copy(file, folder)
        (folder / THIRD_PARTY).write_bytes(third_party_licences().encode())
        for shell, file_name in COMPLETIONS.items():
            (folder / "completions" / file_name).write_bytes(output(program, "completions", shell).encode())
        print(shutil.make_archive(str(destination / name), "zip" if os.name == "nt" else "gztar", scratch, name))


def build_wheel(destination: Path) -> None:
    # maturin takes licences only from the folder of `pyproject.toml`.
    licences = ROOT / THIRD_PARTY
    licences.write_bytes(third_party_licences().encode())
    try:
        output("maturin", "build", "--locked", "--release", "--out", destination)
    finally:
        licences.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("products", nargs="+", choices=["program", "archive", "wheel"])
    parser.add_argument("--out", type=Path, default=ROOT / "target/dist", help="the folder for the packages")
    arguments = parser.parse_args()
    destination = arguments.out.resolve()
    program = build_program()
    if "archive" in arguments.products:
        build_archive(program, destination)
    if "wheel" in arguments.products:
        build_wheel(destination)


if __name__ == "__main__":
    main()
