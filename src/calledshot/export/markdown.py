"""The report as Markdown, for a chat or a wiki."""

from __future__ import annotations

import re
from collections.abc import Iterator

from calledshot.export.record import Record
from calledshot.game.journal.passages import is_major
from calledshot.text.names import printable


def report(record: Record) -> str:
    return "\n".join(_lines(record)).replace("\n\n\n", "\n\n") + "\n"


def _lines(record: Record) -> Iterator[str]:
    yield from (f"# {literal(record.heading)}", "", literal(record.summary), "")
    if record.contents:
        yield from (f"- **{literal(name)}.** {literal(end)}" for name, end in record.contents)
        yield ""
    if record.caution:
        yield from (record.caution, "")
    for line in (line for passage in record.passages for line in passage):
        if line.kind == "heading":
            text = literal(line.text)
            yield from ("", f"## {text}" if is_major(line) else f"**{text}**", "")
        elif line.kind == "story":
            yield f"- {literal(line.text)}" + " (secret)" * line.secret
    if record.goals:
        yield from ("", "## Goals", "", "| Side | Goal | Status | How |", "|---|---|---|---|")
        yield from (f"| {' | '.join(map(literal, row))} |" for row in record.goals)
    yield from ("", "## How everyone stands", "")
    yield from ("| Name | Side | Status | Condition |", "|---|---|---|---|")
    yield from (f"| {' | '.join(map(literal, row))} |" for row in record.standings)


def literal(text: str) -> str:
    """Text that a Markdown reader shows as it is, on one line."""
    text = " ".join(printable(text).split())
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    text = re.sub(r"([\\`*_\[\]|~#$@]|:(?=\S))", r"\\\1", text)
    return re.sub(r"^([-+=])|^(\d+)([.)])", lambda m: f"{m[2] or ''}\\{m[1] or m[3]}", text)
