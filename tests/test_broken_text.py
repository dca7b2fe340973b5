"""Half an emoji, or a stray byte in an argument, is a question mark from the moment it comes in."""

import json
import os
import sys

import pytest
import yaml

from calledshot import Game, Refused
from calledshot.text import documents
from tests.helpers import cli
from tests.web.serving import Served

HALF, STRAY = "\ud83d", "\udce9"
EXPORTS = ".html", ".md", ".csv", ".json", ".yaml"


def encounter(mark):
    ann = {"name": f"Ann{mark}", "side": f"red{mark}", "notes": f"{mark} 🎲 \\ud83d"}
    ann |= {"skills": {f"darts{mark}": 40}, "weapons": [{"name": f"pin{mark}", "type": "dagger"}]}
    bob = {"name": "Bob", "side": "blue"}
    return {"rules": "paradox", "name": f"Pub{mark}", "combatants": [ann, bob]}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Served(home=tmp_path_factory.mktemp("home")) as served:
        yield served


def test_a_json_file_is_played_saved_exported_and_reported(tmp_path):
    def all_that_comes_of(mark, folder):
        (tmp_path / folder).mkdir()
        os.chdir(tmp_path / folder)
        (tmp_path / folder / "pub.json").write_text(json.dumps(encounter(mark)))
        runs = [cli("play", "pub.json", "--seed", 1, "--save", "game", stdin="auto\nauto")]
        runs += [cli("export", "game", "--to", f"out{ending}") for ending in EXPORTS]
        runs += [cli("simulate", "game", "--fights", 5, "--seed", 1, "--report", "report.html")]
        assert [run.status for run in runs] == [0] * len(runs)
        return runs, [(tmp_path / folder / f"out{ending}").read_bytes() for ending in EXPORTS]

    assert all_that_comes_of(HALF, "broken") == all_that_comes_of("?", "plain")


@pytest.mark.parametrize("with_libyaml", [True, False])
def test_in_yaml_it_is_refused_by_its_line_or_mended(with_libyaml, monkeypatch):
    text = 'name: x\nnotes: "a\\ud83d"\n'
    if with_libyaml and yaml.__with_libyaml__:
        with pytest.raises(Refused, match=r"line 2: .*half of an emoji"):
            documents.parse(text, "f")
    else:
        monkeypatch.delattr(yaml, "CBaseLoader", raising=False)
        assert documents.parse(text, "f").data["notes"] == "a?"


@pytest.mark.parametrize(
    "command",
    [
        "set Grymm skills.darts{}=40",
        "add Eve{0} side=red{0}",
        "effect Grymm dazed{} mod=-5",
        "roll d6 [luck{}]",
        "note so{}",
    ],
)
def test_a_table_command_does_what_it_would_with_a_question_mark(command):
    with Game("open-lot", seed=1, save="game") as game, Game("open-lot", seed=1) as plain:
        assert game.do(command.format(HALF)) == plain.do(command.format("?"))
        with Game("game") as reopened:
            assert reopened.state == plain.state


@pytest.mark.parametrize(
    "written",
    [
        lambda body: json.dumps(body).encode(),
        lambda body: json.dumps(body, ensure_ascii=False).encode("utf-8", "surrogatepass"),
        lambda body: json.dumps(body).encode("utf-16"),
    ],
    ids=["escaped", "raw", "wide"],
)
def test_an_http_body_does_what_it_would_with_a_question_mark(server, written):
    for path in ("/api/prep/check", "/api/prep/download", "/api/games"):
        broken, plain = (
            server.gm.post(path, content=written({"encounter": encounter(mark), "seed": 1}))
            for mark in (HALF, "?")
        )
        assert broken.status_code == 200
        if path == "/api/games":
            assert broken.json()["state"] == plain.json()["state"]
        else:
            assert broken.text == plain.text
    assert "🎲 \\ud83d" in server.gm.get("/api/downloads/sheets").text


@pytest.mark.parametrize(
    "line",
    [
        "roll d6 [luck{}]",
        "balance open-lot --win 50% --fights 5 --range 1..2 --vary Grymm.skills.darts{}",
        "simulate open-lot --fights 5 --compare Grymm|skills.darts{}=40",
    ],
)
def test_an_argument_does_what_it_would_with_a_question_mark(line):
    broken, plain = (
        cli(*(word.replace("|", " ") for word in line.format(mark).split()), "--seed", 1, "--json")
        for mark in (STRAY, "?")
    )
    assert (broken.status, broken.json) == (0, plain.json)


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names that are not Unicode")
def test_a_files_name_is_left_as_it_is(tmp_path):
    fight, script, game, story = (f"{name}{STRAY}" for name in ("fight", "script", "game", "story"))
    assert cli("new", f"{fight}.yaml").status == 0
    (tmp_path / script).write_text("auto")
    assert cli("play", f"{fight}.yaml", "--script", script, "--save", game).status == 0
    assert cli("export", game, "--to", f"{story}.md").status == 0
    assert cli("simulate", game, "--fights", 5, "--compare", game, "--report", "r.html").status == 0
    assert (tmp_path / game).exists()
    assert (tmp_path / f"{story}.md").exists()


def test_a_game_that_was_saved_with_one_opens_and_is_exported(monkeypatch, tmp_path):
    with monkeypatch.context() as as_before, Game("open-lot", save="game") as game:
        as_before.setattr("calledshot.core.commands.parser.mended", str, raising=False)
        for command in (f"note so{HALF}", f"add Eve{HALF} side=red", f"effect Eve dazed{HALF}"):
            game.do(command)
    assert "Eve?" in cli("play", "game", "--json", stdin="auto").json["state"]["combatants"]
    for ending in EXPORTS:
        assert cli("export", "game", "--to", f"out{ending}").status == 0
    with Served("game", home=tmp_path) as server:
        for kind, *_ in server.gm.get("/api/session").json()["game"]["downloads"]:
            assert server.gm.get(f"/api/downloads/{kind}").status_code == 200, kind
