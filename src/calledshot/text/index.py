"""Finding a name among thousands without comparing it with each."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator

from calledshot.text.names import _squeezed, _words


class NameIndex:
    def __init__(self, names: Iterable[str]) -> None:
        self._places = {name: place for place, name in enumerate(names)}
        self._whole = sorted((_squeezed(name), name) for name in self._places)
        self._first_words = sorted(("".join(_words(name)[:1]), name) for name in self._places)
        self._numbered: dict[tuple[int, str], list[str]] = defaultdict(list)
        for name in self._places:
            for place, word in enumerate(_words(name)):
                if word.isdigit():
                    self._numbered[place, word].append(name)

    def near(self, typed: str) -> list[str]:
        """A few names, in their order, among which are all that `matches` would find."""
        words = _words(typed)
        number = next(((place, word) for place, word in enumerate(words) if word.isdigit()), None)
        found = set(_starting(self._whole, _squeezed(typed)))
        if number:
            found.update(self._numbered.get(number, ()))
        else:
            found.update(_starting(self._first_words, "".join(words[:1])))
        return sorted(found, key=self._places.__getitem__)


def _starting(entries: list[tuple[str, str]], start: str) -> Iterator[str]:
    at = bisect_left(entries, (start,))
    while at < len(entries) and entries[at][0].startswith(start):
        yield entries[at][1]
        at += 1
