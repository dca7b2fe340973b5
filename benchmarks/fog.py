"""How long a command takes to reach five players' pages on a large map, under fog.

The table is that of `benchmarks.maps`, with the GM's page open. The players move, and attack whom
they see, through their own links; tactics play the enemy. Times are by the wall clock, and include
saving to disk. Here all six pages share the server's cores and paint without a graphics card, so
each waits for the others. A phone at a table does not, which `--drawn 1` comes nearest to.

.venv/bin/python -m benchmarks.fog              ./check installs what this needs
.venv/bin/python -m benchmarks.fog --drawn 1    the other players only read their event streams
"""

from __future__ import annotations

import argparse
import os
import platform
import tempfile
import time
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles
from typing import Any

from benchmarks.maps import COMBATANTS, PIXELS, WALLS, set_up
from benchmarks.web import NOTE_ARRIVALS, PAUSE_SECONDS, delay, streams
from tests.web.serving import LAPTOP, PHONE, Served, chromium

PLAYERS, TARGET_MS = 5, 150
WARM_UP, STRIDE = 8, 4
NOTE_EVENTS = """() => {
  window.events = {};
  const parse = JSON.parse;
  JSON.parse = (text) => {
    const data = parse(text);
    if (data.table) events[data.revision] ??= Date.now() / 1000;
    return data;
  };
}"""
NOTE_MAPS = """() => {
  window.maps = {};
  const [page, map] = [document.documentElement, document.querySelector(".scenery")];
  const note = () => {
    if (map.matches("[aria-busy=false]")) maps[page.dataset.revision] ??= Date.now() / 1000;
  };
  new MutationObserver(() => setTimeout(note))
    .observe(page, { attributeFilter: ["data-revision", "aria-busy"], subtree: true });
}"""


def turn(state: dict[str, Any], random: Random) -> Iterator[tuple[str | None, str]]:
    """Who gives each command of the next turn. None is the GM."""
    everyone, name = state["combatants"], state["acting"][0]
    if everyone[name]["side"] != "blue":
        yield None, "auto"
        return
    x, y = (at + random.randint(-STRIDE, STRIDE) for at in everyone[name]["at"])
    foes = [n for n, c in everyone.items() if (c["side"], c["status"]) == ("red", "active")]
    seen = [foe for foe in foes if not everyone[foe].get("unseen")]
    yield name, f"move to={x},{y}"
    if seen:
        yield name, f"attack {random.choice(seen)}"
    yield name, "next"


def play(server: Served, count: int, random: Random) -> dict[int, float]:
    """When each command that was taken was sent, by the revision that it made."""
    sent, clients = dict[int, float](), {None: server.gm}
    while len(sent) < count:
        for by, command in turn(server.document["state"], random):
            clients[by] = clients.get(by) or server.client(server.token_of(by))
            if command.startswith("move"):  # A page has shown the route during the drag.
                clients[by].post("/api/sketch", json={"command": command})
            began = time.time()
            answer = clients[by].post("/api/commands?page=yes", json={"command": command})
            if answer.is_success:
                sent[answer.json()["revision"]] = began
                time.sleep(PAUSE_SECONDS)
    return sent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--commands", type=int, default=60)
    parser.add_argument("--drawn", type=int, default=PLAYERS, choices=range(1, PLAYERS + 1))
    options, random = parser.parse_args(), Random(1)
    with tempfile.TemporaryDirectory() as home, Served(home=home) as server, chromium() as browser:
        set_up(server)
        party = server.gm.get("/api/links").json()["characters"][: options.drawn]
        seats = [(server.gm_token, LAPTOP), *((server.token_of(name), PHONE) for name in party)]
        pages = [browser.new_context(**device).new_page() for _, device in seats]
        for page, (token, _) in zip(pages, seats, strict=True):
            page.goto(server.link(token))
            page.wait_for_selector("[aria-busy=false] image", state="attached", timeout=120_000)
            for note in (NOTE_EVENTS, NOTE_ARRIVALS, NOTE_MAPS):
                page.evaluate(note)
        with streams(server, max(PLAYERS - options.drawn, 1)) as read:
            play(server, WARM_UP, random)
            sent = play(server, options.commands, random)
        for page in pages:
            page.wait_for_function(f"() => maps[{max(sent)}]", timeout=120_000)
        noted = {
            "the event has been sent": read(),
            "every page has it": [page.evaluate("events") for page in pages[1:]],
            "every page has drawn it": [page.evaluate("arrivals") for page in pages[1:]],
            "every page has the new fog and picture": [page.evaluate("maps") for page in pages[1:]],
        }
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print(f"{WALLS} walls, a picture of {PIXELS:,} pixels, fog, {COMBATANTS} combatants")
    print(f"{len(sent)} commands, {PLAYERS} players, {options.drawn} drawn (target: 95%). Until")
    for what, arrivals in noted.items():
        delays = [delay(revision, began, arrivals) for revision, began in sent.items()]
        within = sum(ms <= TARGET_MS for ms in delays) / len(delays)
        usual, slow = median(delays), quantiles(delays, n=20)[-1]
        told = f"median {usual:.0f} ms, 95th percentile {slow:.0f} ms"
        print(f"{what}: {told}, {within:.0%} within {TARGET_MS} ms")


if __name__ == "__main__":
    main()
