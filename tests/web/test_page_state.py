"""Pages are drawn from stores, and only a store's `update` draws them again.

TypeScript holds the rest: a store's fields cannot be assigned to.
"""

import re

from calledshot.web.app import STATIC

NOT_DRAWN = {
    "lib/widgets.js": ["lastClick", "noticeTimer"],
    "prep/saving.js": ["lastSave", "revision", "pictureKept"],
    "prep/starting.js": ["busy"],
    "table/connection.js": ["stream", "idleTimer", "sending", "made", "inDoubt"],
    "table/doors.js": ["wanted"],
    "table/gestures.js": ["press"],
    "table/scenery.js": ["wanted"],
}
"""Timers and work under way. Nothing on a page is drawn from these."""


def found(pattern):
    matches = {
        path.relative_to(STATIC).as_posix(): re.findall(pattern, path.read_text("utf-8"), re.M)
        for path in STATIC.rglob("*.js")
    }
    return {script: each for script, each in matches.items() if each}


def test_what_is_drawn_is_kept_in_a_store_and_not_in_a_modules_variable():
    assert found(r"^(?:export )?(?:let|var) ([^\s;]+)") == NOT_DRAWN


def test_only_the_store_draws_a_page_again():
    assert set(found(r"\b(?:mount|redraw\w*)\(|\.update\(\{\}\)")) == {"lib/dom.js", "lib/store.js"}
