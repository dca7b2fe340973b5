"""What the party page draws: the party, what there is to buy and to loot, and the fights so far."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from calledshot.core.campaign import belongings, offstage, rounds
from calledshot.core.campaign.belongings import Belonging
from calledshot.core.combatant import Combatant
from calledshot.core.missions import items
from calledshot.core.sheets import ArmorPiece
from calledshot.core.state import State
from calledshot.core.views import facts
from calledshot.export.record import Record
from calledshot.game.campaign import fights, party
from calledshot.game.journal.passages import is_major
from calledshot.game.players.view import PlayersView, health_in_words
from calledshot.game.session import Session
from calledshot.text.numbers import plain
from calledshot.text.units import show_duration
from calledshot.web.prep.kit import kit_of
from calledshot.web.views import boards, declarations
from calledshot.web.views.party_shapes import (
    ChapterJson,
    MemberJson,
    OwnerJson,
    PartyJson,
    RecapJson,
    ShopJson,
    ThingJson,
    WareJson,
)


def page(state: State, view: PlayersView | None) -> PartyJson:
    """Without a view, it is the GM's."""
    bench = party.bench(state)
    members = [
        *_members(state, view, benched=False),
        *_members(bench, view and PlayersView(bench), benched=True),
    ]
    if view:
        return {"members": members, "fallen": [], "ground": [], "offstage": []}
    down = (c for c in state.combatants.values() if c.status not in ("active", "fled"))
    owners = (_owner(state, c) for c in down if c.side != state.players or c.status == "dead")
    return {
        "members": members,
        "fallen": [owner for owner in owners if owner["things"] or owner["money"]],
        "ground": [each.name for each in items.lying(state)]
        + [dropped.item.name for dropped in state.ground],
        "offstage": [
            {"name": c.name, "side": c.side, "look": health_in_words(state, c), "since": a.since}
            for a, c in zip(state.offstage, offstage.everyone(state), strict=True)
            if c.side != state.players
        ],
    }


def _members(state: State, view: PlayersView | None, benched: bool) -> Iterator[MemberJson]:
    rules, known = state.setup.rules, view.facts() if view else facts.of_state(state)
    ours = {n: about for n, about in known["combatants"].items() if about["side"] == state.players}
    for figure in boards.figures(state, {"combatants": ours}, view):
        if "card" not in figure:
            continue
        c = state.combatants[figure["name"]]
        own, gear = belongings.own_keys(c), {item.name for item in c.gear}
        stats = declarations.stats(state, c.name, view)
        yield {
            **_owner(state, c),
            "figure": figure,
            "benched": benched,
            "xp": own.xp,
            "skills": dict(getattr(own, "skills", {})),
            "stats": [row for row in stats if row[0] not in gear],
            "healing": (c.status != "dead" and rules.not_healed(state, c, rules.harm(c))) or "",
        }


def _owner(state: State, c: Combatant) -> OwnerJson:
    rules = state.setup.rules
    return {
        "name": c.name,
        "status": c.status,
        "money": plain(belongings.own_keys(c).money),
        "things": [_thing(state, thing) for thing in belongings.loose(state, c)],
        "guns": [
            {
                "name": gun.name,
                "loads": [load for load in rules.loads(gun.weapon) if load],
                "load": gun.load,
                "spare": None if gun.spares is None else dict(gun.spares),
            }
            for gun in (c.gear[at] for at in rounds.guns(c))
        ],
    }


def _thing(state: State, thing: Belonging) -> ThingJson:
    line = thing.thing.line if isinstance(thing.thing, ArmorPiece) else ""
    return {
        "kind": thing.kind,
        "name": thing.name,
        "count": thing.count_of,
        "line": state.setup.rules.stat_line(thing.thing.weapon) if thing.kind == "weapon" else line,
        "price": thing.price,
    }


def shop(state: State) -> ShopJson:
    """What Prepare offers, and a copy of whatever someone in the game has."""
    setup, kit = state.setup, kit_of(state.setup)
    keys = {described["name"]: described for described in kit["combatant"]}
    wares: list[WareJson] = [
        {
            "sort": shelf,
            "name": o["name"],
            "what": _typed(o["entry"]),
            "line": o["line"],
            "price": None,
        }
        for shelf, offers in declarations.stock(state).items()
        for o in offers
        if not setup.rules.is_built_in(setup.weapon(shelf, o["entry"]))
    ]
    if "armor" in keys:
        listed = [
            *(offer["entry"] for offer in kit["stock"].get("armor", ())),
            *keys["armor"]["choices"],
        ]
        pieces = [piece for typed in listed for piece in setup.pieces(typed, {})]
        pieces += [p for c in state.combatants.values() for p in setup.rules.armor(c.sheet)]
        wares += [
            {
                "sort": "armor",
                "name": p.name,
                "what": _typed(p.typed),
                "line": p.line,
                "price": p.price,
            }
            for p in {(piece.name, piece.line): piece for piece in pieces}.values()
        ]
    skills = keys["skills"]["choices"] if "skills" in keys else []
    return {"wares": wares, "has_armor": "armor" in keys, "skills": skills}


def _typed(entry: Any) -> str:
    return entry if isinstance(entry, str) else json.dumps(entry, ensure_ascii=False)


def chapters(game: Session, for_players: bool) -> list[ChapterJson]:
    players = game.state.players

    def result(winners: tuple[str, ...] | None) -> str:
        return (
            ""
            if winners is None
            else "won"
            if players in winners
            else "lost"
            if winners
            else "drawn"
        )

    return [
        {
            "number": each.number,
            "title": told.title,
            "outcome": told.outcome,
            "result": result(told.winners),
            "clock": show_duration(each.ms),
            "last": each.last,
        }
        for each in fights.of(game, remember=True)
        for told in [each.told(for_players)]
    ]


def recap(game: Session, number: int, for_players: bool) -> RecapJson:
    """A fight's story, by rounds, and what was done until the next began."""
    record = Record.of(game, for_players, number)
    told = (line for passage in record.passages for line in passage)
    kept = (x for x in told if x.kind == "story" or (x.kind == "heading" and is_major(x)))
    return {"goals": record.goals, "lines": boards.lines(kept)}
