"""Splitting a table command into words, and quoting words so that they split back."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from calledshot.errors import Refused

LONGEST_COMMAND = 10_000

_CLOSERS = {'"': '"”“', "“": '”“"', "”": '”"', "„": '“”"', "'": "'’", "‘": "’'"}
_KEY = re.compile(
    r"""(?:"([^"=]+)"|([^\s="'“‘\[{#][^\s=]*?))\s*((?<![+-])[+-])?=(?:\s+(?![^\s=]+=))?"""
)
_PLAIN = re.compile(r"\S*")
_SPACE = re.compile(r"\s*")


class Word(NamedTuple):
    text: str
    key: str | None = None
    """The name before `=`, if there is one."""
    quoted: bool = False
    shift: str = ""
    """`+=` or `-=`, if that stands in place of the `=`."""


def check_length(line: str) -> None:
    if len(line) > LONGEST_COMMAND:
        raise Refused(f"A command is limited to {LONGEST_COMMAND:,} characters.")


def split(
    line: str, completes: Callable[[list[Word], str], bool] | None = None
) -> tuple[list[Word], str]:
    """The words of a line, and the line without its comment.

    `completes` says whether a word that starts with `#` ends a name in the words before it.
    """
    check_length(line)
    words: list[Word] = []
    at = _skip(_SPACE, line, 0)
    while at < len(line):
        if line[at] == "#" and not (completes and completes(words, _unquoted(line, at)[0])):
            break
        key, shift = None, ""
        if words and (found := _KEY.match(line, at)):
            key, shift, at = found[1] or found[2], f"{found[3]}=" if found[3] else "", found.end()
        quoted = line[at : at + 1] in _CLOSERS
        text, at = _in_quotes(line, at) if quoted else _unquoted(line, at)
        words.append(Word(text, key, quoted, shift))
        at = _skip(_SPACE, line, at)
    return words, line[:at].strip()


def quote(text: str) -> str:
    """The text as one word of a command."""
    if text and not re.search(r"""[\s="“”]|^['‘„#\[{]""", text):
        return text
    return '"' + re.sub(r'(["“”]|\\(?=["“”\\]|$))', r"\\\1", text) + '"'


def _skip(pattern: re.Pattern[str], line: str, at: int) -> int:
    found = pattern.match(line, at)
    return found.end() if found else at


def _in_quotes(line: str, start: int) -> tuple[str, int]:
    closers, text, at = _CLOSERS[line[start]], "", start + 1
    while at < len(line):
        following = line[at + 1 : at + 2]
        if line[at] == "\\" and following and following in closers + "\\":
            at += 1
        elif line[at] in closers and not following.strip():
            return text, at + 1
        text += line[at]
        at += 1
    raise Refused(f"The quote that opens at column {start + 1} is never closed. Close it.")


def _unquoted(line: str, start: int) -> tuple[str, int]:
    """Up to the next space; but a value in brackets, such as `[3, 4]`, is one word."""
    end, depth = start, 0
    if line[start : start + 1] in ("[", "{"):
        for end in range(start, len(line)):
            depth += (line[end] in "[{") - (line[end] in "]}")
            if not depth:
                break
    end = _skip(_PLAIN, line, start if depth else end)
    return line[start:end], end
