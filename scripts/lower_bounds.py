"""Make .venv-lowest, in which each requirement of pyproject.toml is exactly at its lower bound.

./check runs this, and tests/test_lower_bounds.py then uses that environment.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv-lowest"
PROGRAMS = HOME / ("Scripts" if os.name == "nt" else "bin")
_STAMP = HOME / "installed"
_PROJECT = (ROOT / "pyproject.toml").read_text("utf-8")
_WANTED = f"{ROOT}\n{sys.version}\n{_PROJECT}"


def pins() -> list[str]:
    """All that builds or runs the package, with each extra but the contributors' tools."""
    declared = tomllib.loads(_PROJECT)
    extras = declared["project"]["optional-dependencies"]
    needs = [*declared["build-system"]["requires"], *declared["project"]["dependencies"]]
    needs += [need for extra in extras if extra != "dev" for need in extras[extra]]
    return [_at_its_bound(Requirement(need)) for need in needs]


def _at_its_bound(need: Requirement) -> str:
    if not any(part.operator == ">=" for part in need.specifier):
        sys.exit(f"{need} has no lower bound in pyproject.toml. Give it one, with >=.")
    return str(need).replace(">=", "==", 1)


def is_ready() -> bool:
    return _STAMP.exists() and _STAMP.read_text("utf-8") == _WANTED


def _install(*arguments: str | Path) -> str:
    """Gives pip's complaint, if it fails."""
    pip = [sys.executable, "-m", "pip", "--python", HOME, "install", "--quiet", "--no-compile"]
    run = subprocess.run([*pip, *arguments], capture_output=True, text=True, errors="replace")
    return run.stderr or "pip failed." if run.returncode else ""


def _lacking_a_wheel(complaint: str) -> str | None:
    """An old release has none for a later Python. On the oldest that we support, all must."""
    oldest = tomllib.loads(_PROJECT)["project"]["requires-python"].removeprefix(">=")
    found = re.search(r"satisfies the requirement (\S+) .*\(from versions: \d", complaint)
    return found[1] if found and not sys.version.startswith(f"{oldest}.") else None


def main() -> None:
    if is_ready():
        return
    print(f"Setting up {HOME.name}; this happens once.", file=sys.stderr)
    venv.create(HOME, clear=True, symlinks=os.name != "nt")
    # hatchling asks for `editables` to make an editable install.
    complaint = _install("--only-binary", ":all:", *pins(), "editables") or _install(
        "--no-build-isolation", "--no-deps", "--editable", ROOT
    )
    if not complaint:
        _STAMP.write_text(_WANTED, "utf-8")
    elif lacking := _lacking_a_wheel(complaint):
        python = sys.version.split()[0]
        print(f"The lower bounds go untested: {lacking} has no wheel for Python {python}.")
    else:
        sys.exit(f"{complaint}\nThe lower bounds in pyproject.toml could not be installed.")


if __name__ == "__main__":
    main()
