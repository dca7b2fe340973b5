"""The danger map as the GM's page draws it."""

from __future__ import annotations

from calledshot.analysis import danger
from calledshot.analysis.danger import Place, Survey, Threat
from calledshot.analysis.simulate import unpack
from calledshot.core import turns
from calledshot.core.state import State
from calledshot.errors import Refused
from calledshot.text.units import METER
from calledshot.web.views.map_shapes import DangerJson, PlaceJson, ThreatJson
from calledshot.web.views.previews import title_of


def warm_up(packed: str, share: int, shares: int) -> None:
    """Have a new worker load the rules, and learn a large fight, before the GM waits for it."""
    standing = turns.standing(unpack(packed))
    if standing and shares > 1:
        survey(packed, standing[0].name, share, shares)


def survey(packed: str, name: str, share: int, shares: int) -> Survey | str:
    """A share of the work, or why there is no map. This runs in a worker process."""
    try:
        return danger.survey(unpack(packed), name, share, shares)
    except Refused as refusal:
        return str(refusal)


def danger_map(state: State, name: str, surveys: list[Survey]) -> DangerJson:
    found = danger.summed(state, name, surveys)
    numbers: dict[Threat, int] = {}

    def place(one: Place) -> PlaceJson:
        return {
            "x": one.at[0] / METER,
            "y": one.at[1] / METER,
            "walk": round(one.walk / METER, 2),
            "drops": round(one.drops, 6),
            "threats": [numbers.setdefault(threat, len(numbers)) for threat in one.threats],
        }

    return {
        "name": name,
        "side": found.side / METER,
        "here": place(found.here),
        "spots": list(map(place, found.spots)),
        "threats": list(map(_threat, numbers)),
        "ignored": found.ignored,
    }


def _threat(threat: Threat) -> ThreatJson:
    way, peril = dict(threat.options), threat.peril
    return {
        "name": threat.name,
        "how": ", ".join(filter(None, (way.get("weapon"), title_of(way)))),
        "hit": peril.hit,
        "drops": peril.drops,
        "exact": peril.exact,
    }
