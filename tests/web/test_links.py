"""Who a link lets in: after it is replaced, and after its character has changed."""

import json
import time

from calledshot.game.game import Game


def admits(server, token):
    return server.client(token).get("/api/state").status_code == 200


def test_replaced_links_stay_replaced_in_every_game_that_had_them(serve, tmp_path):
    first = serve("open-lot", "--save", tmp_path / "friday")
    old = first.player_token, first.token_of("Grymm")
    first.open("open-lot")
    new = first.gm.delete("/api/links").json()["player_token"], first.token_of("Grymm")
    assert first.gm.get("/api/links").json()["token"] == new[0]
    first.stop()
    serve("crypt").stop()  # A table with keys of its own.
    again = serve(tmp_path / "friday")
    assert [admits(again, token) for token in (*old, *new)] == [False, False, True, True]


def test_links_that_the_first_release_replaced_stay_replaced(serve, tmp_path):
    serve("open-lot", "--save", tmp_path / "friday").stop()
    gm, old, new, signing = (letter * 24 for letter in "gons")
    with Game.open(tmp_path / "friday") as game:
        kept = {"keys": [gm, old, signing], "game": str(game.path.resolve())}
        game.put("web/keys", json.dumps(kept).encode())
    last = {"keys": [gm, new, signing.upper()], "game": None}
    (tmp_path / "home" / "table.json").write_text(json.dumps(last))
    serve("crypt").stop()
    again = serve(tmp_path / "friday")
    assert (again.gm_token, admits(again, old), admits(again, new)) == (gm, False, True)


def test_links_replaced_at_one_server_are_shut_out_of_another_that_shares_them(serve, tmp_path):
    one = serve("open-lot", "--save", tmp_path / "friday")
    other = serve(tmp_path / "friday")
    new = one.gm.delete("/api/links").json()["player_token"]
    for _ in range(300):
        if admits(other, new):
            break
        time.sleep(0.1)
    assert (admits(other, new), admits(other, one.player_token)) == (True, False)
