"""What a form calls a key."""

from __future__ import annotations

import re

_BETWEEN_WORDS = re.compile(r"[\s_]+|(?<=[^\W\d])\.|\.(?=[^\W\d])")
"""A dot in a number, as in a caliber, parts nothing."""
_INITIALS = re.compile(r"(?!(?:[ckm]m|kg|ft|lb)$)[b-df-hj-np-tv-xz]{2,}|ac|ap|mer|pab")
"""Those with a vowel must be listed. Any other word without one is initials, or a unit."""


def label(name: str) -> str:
    """`hit_points` is "Hit points", `ap_costs` is "AP costs" and `armor.dp` is "Armor DP"."""
    words = filter(None, _BETWEEN_WORDS.split(name))
    text = " ".join(word.upper() if _INITIALS.fullmatch(word) else word for word in words)
    return text[:1].upper() + text[1:]
