import errno
import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from calledshot.core.plugins import registry
from calledshot.files import bundled
from tests.helpers import cli


def process(*arguments, env=None, **more):
    command = [sys.executable, "-m", "calledshot", *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | (env or {}), **more)


def test_a_count_on_which_nothing_is_told_has_no_heading():
    lines = cli("fight", "standoff", "--seed", 1).out.splitlines()
    under = [lines[at + 1] for at, line in enumerate(lines) if line.startswith(" Count")]
    assert under
    assert all(line.startswith("  ") for line in under)


def test_a_fight_is_told_as_a_story_and_ends_with_body_charts():
    told = cli("fight", "warehouse", "--seed", 1).out
    assert "Round 1" in told
    assert "Won by" in told
    assert told.count("0 head") == 8
    assert "[book:" not in told
    assert "[book:" in cli("fight", "warehouse", "--seed", 1, "--explain").out


@pytest.mark.parametrize("name", bundled.examples())
def test_each_example_checks_and_plays_to_an_end(name):
    assert cli("check", name, "--json").json["ok"]
    played = cli("fight", name, "--seed", 1, "--json").json
    standing = {
        c["side"] for c in played["state"]["combatants"].values() if c["status"] == "active"
    }
    winners = (played["state"].get("outcome") or {}).get("winners") or [played["winner"]]
    assert played["winner"] is None or standing.intersection(winners)
    assert [step["number"] for step in played["steps"]] == list(range(1, played["revision"] + 1))


def test_a_seed_gives_the_same_fight_in_every_process():
    runs = [
        process("fight", "warehouse", "--seed", "5", "--json", env={"PYTHONHASHSEED": n})
        for n in "12"
    ]
    assert runs[0].stdout == runs[1].stdout
    assert b'"winner"' in runs[0].stdout


@pytest.mark.parametrize("rules", [rules.name for rules in registry.rule_sets()])
def test_a_new_file_plays_and_is_never_overwritten(rules, tmp_path):
    file = tmp_path / "mine.yaml"
    assert cli("new", file, "--rules", rules).status == 0
    assert cli("fight", file, "--json").json["state"]["rules"] == rules
    file.write_text("mine")
    assert cli("new", file).status == 2
    assert file.read_text() == "mine"


def test_the_starter_file_has_the_two_recommended_house_rules():
    assert "vital_shots: hard" in cli("new").out
    assert "dodge_cap: 2" in cli("new").out


@pytest.mark.parametrize(
    ("words", "kind", "game"),
    [
        ("burst fire", "rule", "paradox"),
        ("dodge_cap", "switch", "paradox"),
        ("pacesetter luck", "rule", "pacesetter"),
        ("bleedng", "rule", "paradox"),
        ("nylon-kevlar", "table", "paradox"),
    ],
)
def test_rules_finds_a_rule_a_table_or_a_switch(words, kind, game):
    found = cli("rules", *words.split(), "--json").json["topics"]
    assert (kind, game) in [(topic["kind"], topic["game"]) for topic in found[:4]]
    assert cli("rules", *words.split()).status == 0


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("fight", "warehous"), "Did you mean 'warehouse'?"),
        (("figth", "warehouse"), "Did you mean 'fight'?"),
        (("fight", "warehouse", "--seed", "x"), "--seed"),
        (("fight",), "SOURCE"),
        (("rules", "xyzzyq"), "No rule"),
        (("new", "--rules", "gurps"), "'paradox'"),
    ],
)
def test_bad_input_exits_2_with_one_message(arguments, said):
    plain, as_json = cli(*arguments), cli(*arguments, "--json")
    assert (plain.status, plain.out, as_json.status) == (2, "", 2)
    assert said in plain.err
    assert said in as_json.json["error"]


def test_names_are_printed_as_typed_and_never_as_markup(tmp_path):
    file = tmp_path / "odd.yaml"
    file.write_text(
        'name: "\\e[31mred"\nrules: paradox\ncombatants:\n'
        '  - {name: "[bold]Bob :smile:", side: "[/x]", weapons: [dagger]}\n'
        "  - {name: Al, side: b}\n"
    )
    for command in ("fight", "check"):
        printed = cli(command, file).out
        assert "[bold]Bob :smile:" in printed
        assert "\x1b" not in printed


@pytest.mark.parametrize("code_page", ["cp1252", "cp437", "ascii"])
def test_output_survives_a_narrow_code_page(code_page):
    run = process(
        "fight", "warehouse", "--seed", "1", "--explain", env={"PYTHONIOENCODING": code_page}
    )
    assert (run.returncode, run.stderr) == (0, b"")
    assert b"->" in run.stdout


def test_no_color_is_honored_even_on_a_terminal():
    colored, plain = (
        process(
            "fight",
            "warehouse",
            "--seed",
            "1",
            env={"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": no},
        )
        for no in ("", "1")
    )
    assert b"[32m" in colored.stdout
    assert b"[32m" not in plain.stdout


@pytest.mark.parametrize("flag", ["--explain", "--json"])
def test_a_closed_pipe_ends_quietly(flag):
    command = [sys.executable, "-m", "calledshot", "fight", "warehouse", flag]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("fi", b"fight"), ("fight ware", b"warehouse"), ("fight x --se", b"--seed")],
)
def test_the_shell_completes_commands_examples_and_flags(typed, offered):
    words = f"calledshot {typed}"
    asked = {
        "_CALLEDSHOT_COMPLETE": "bash_complete",
        "COMP_WORDS": words,
        "COMP_CWORD": str(words.count(" ")),
    }
    assert offered in process(env=asked).stdout


def test_help_imports_nothing_heavy():
    imported = process("--help", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.decode()
    assert "click" in imported
    assert not [
        name for name in ("pydantic", "rich", "fastapi", "matplotlib") if f" {name}" in imported
    ]


def test_json_may_come_before_the_command():
    assert cli("--json", "roll", "3d1").json["total"] == 3


def test_the_null_device_is_an_empty_script():
    assert cli("play", "open-lot", "--script", os.devnull, "--json").json["steps"] == []


def test_piped_tables_have_no_spaces_at_the_ends_of_lines():
    told = cli("examples").out + cli("odds", "open-lot", "attack Grymm Ganger").out
    assert "Wounds" in told
    assert " \n" not in told


def test_a_command_on_the_journal_has_no_odds():
    assert "undo has no odds" in cli("odds", "open-lot", "undo").err


@pytest.mark.filterwarnings("error")
def test_how_a_roster_was_read_goes_to_standard_error_and_is_no_warning(tmp_path):
    (tmp_path / "people.csv").write_text("name,side,darts\nA,red,40\nB,blue,50\n")
    (tmp_path / "fight.yaml").write_text("rules: paradox\nroster: people.csv\n")
    run = cli("check", tmp_path / "fight.yaml", "--json")
    assert run.json["ok"]
    assert run.err.count("darts: a skill") == 1


@pytest.fixture
def unread_pipe():
    unread, pipe = os.pipe()
    os.close(unread)
    yield pipe
    os.close(pipe)


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_script_is_run_to_its_refusal_although_no_one_reads_it(tmp_path, unread_pipe, flags):
    game = tmp_path / "game"
    command = [sys.executable, "-m", "calledshot", "play", "open-lot", "--save", game, *flags]
    run = subprocess.run(
        command, input=b"initiative\nshow\nnext\nxyzzy\n", stdout=unread_pipe, stderr=unread_pipe
    )
    assert run.returncode == 2
    assert len(cli("play", game, "--json").json["steps"]) == 2


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs a disk that is always full")
def test_output_to_a_full_disk_is_reported_in_one_line():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "calledshot", "roll", "d6"]
        run = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert "disk is full" in run.stderr


@pytest.mark.skipif(os.name == "nt", reason="needs to close a descriptor in the child")
def test_a_closed_standard_input_is_an_empty_one():
    assert process("play", "open-lot", preexec_fn=lambda: os.close(0)).returncode == 0


@pytest.mark.parametrize(
    ("typed", "offered"), [("new --rules pace", "pacesetter"), ("examples cry", "crypt")]
)
def test_the_shell_completes_rule_sets_and_examples(typed, offered):
    words = {"COMP_WORDS": f"calledshot {typed}", "COMP_CWORD": str(len(typed.split()))}
    run = process(env={"_CALLEDSHOT_COMPLETE": "bash_complete", **words})
    assert run.stdout.decode().split() == [f"plain,{offered}"]


ON_WINDOWS = """
import errno, io, os, sys

class Pipe(io.FileIO):
    def write(self, data):
        try:
            return super().write(data)
        except BrokenPipeError:
            raise OSError(errno.EINVAL, "Invalid argument") from None

sys.stdout, sys.stderr = (io.TextIOWrapper(io.BufferedWriter(Pipe(n, "w", False))) for n in (1, 2))
from calledshot.cli import main
main()
"""


@pytest.mark.parametrize(
    ("line", "status"),
    [("fight warehouse", 0), ("fight warehouse --json", 0), ("new", 0), ("fight x --json", 2)],
)
def test_a_closed_pipe_as_windows_reports_it_changes_no_exit_status(unread_pipe, line, status):
    command = [sys.executable, "-c", ON_WINDOWS, *line.split()]
    assert subprocess.run(command, stdout=unread_pipe, stderr=unread_pipe).returncode == status


def test_an_invalid_argument_from_elsewhere_is_not_taken_for_a_closed_pipe():
    with (
        mock.patch.object(bundled, "examples", side_effect=OSError(errno.EINVAL, "Invalid")),
        pytest.raises(OSError, match="Invalid"),
    ):
        cli("examples")


@pytest.mark.filterwarnings("error")
def test_writing_the_schema_warns_of_nothing(tmp_path):
    run = cli("new", str(tmp_path / "new.yaml"), "--schema")
    assert (run.status, "serializable" in run.out + run.err) == (0, False)
