"""A story in passages, with no heading that has nothing under it."""

from __future__ import annotations

from collections.abc import Iterable

from calledshot.core.working import Line
from calledshot.game.journal.step import Step


def passages_of(steps: Iterable[Step]) -> list[list[Line]]:
    passages: list[list[Line]] = []
    for step in steps:
        for place, line in enumerate(step.lines):
            if line.kind == "heading" or not place:
                passages.append([])
            passages[-1].append(line)
    # From the end back: a round needs anything at all under it, and a phase a story.
    story = anything = False
    for passage in reversed(passages):
        story |= any(line.kind == "story" for line in passage)
        anything |= any(line.kind in ("story", "note") for line in passage)
        if passage[0].kind == "heading":
            major = is_major(passage[0])
            if not (anything if major else story):
                del passage[0]
            story, anything = False, anything and not major
    while passages and all(line.kind == "flag" for line in passages[-1]):
        passages.pop()
    return [passage for passage in passages if passage]


def is_major(heading: Line) -> bool:
    """Whether a heading is a round's or a fight's, and not a phase's or a count's."""
    return heading.text.startswith(("Round", "Fight", "A new fight"))
