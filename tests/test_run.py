"""`./run` setting itself up, with a stand-in for Python."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PYTHON = """#!/bin/sh
case "$2" in
venv)
    mkdir -p "$4/$FOLDER" && cp "$0" "$4/$FOLDER/python" ;;
pip)
    if [ -n "$PIP_SAYS" ]; then echo "$PIP_SAYS" >&2; exit 1; fi
    program="$(dirname "$0")/calledshot"
    printf '#!/bin/sh\\necho ran "$@"\\n' >"$program" && chmod +x "$program" ;;
esac
"""

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")


@pytest.fixture
def run(tmp_path):
    checkout = tmp_path / "called shot"
    shutil.copytree(ROOT / "scripts", checkout / "scripts")
    for name in ("run", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, checkout)
    (python := tmp_path / "python").write_text(PYTHON)
    python.chmod(0o755)

    def ran(folder="bin", pip_says=""):
        told = {"PYTHON": str(python), "FOLDER": folder, "PIP_SAYS": pip_says}
        command = ["sh", checkout / "run", "roll", "d6"]
        return subprocess.run(command, env=os.environ | told, capture_output=True, text=True)

    return ran


@pytest.mark.parametrize("folder", ["bin", "Scripts"])
def test_it_sets_up_once_wherever_the_system_puts_an_environments_programs(run, folder):
    first, second = run(folder), run(folder)
    assert first.stdout == second.stdout == "ran roll d6\n"
    assert ("Setting up" in first.stderr, second.stderr) == (True, "")


@pytest.mark.parametrize(
    ("pip_says", "advice"),
    [
        ("WARNING: Retrying (Retry(total=0)) after connection broken by 'ProxyError'", "network"),
        ("ERROR: Could not install packages: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: Failed building wheel for contourpy", "another Python"),
    ],
)
def test_a_failed_install_shows_its_own_cause_and_is_tried_again(run, pip_says, advice):
    failed = run(pip_says=pip_says)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert pip_says in failed.stderr
    assert advice in failed.stderr
    assert ("network" in failed.stderr) == (advice == "network")
    assert run().stdout == "ran roll d6\n"
