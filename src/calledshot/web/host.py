"""All that one running server holds: its keys, the open table, and its workers."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

from calledshot.analysis.workers import Workers, cores
from calledshot.core.state import State
from calledshot.game.session import Session
from calledshot.web.auth import keeping
from calledshot.web.auth.keys import Keys
from calledshot.web.live.background import UNHURRIED, Background
from calledshot.web.live.forecast import Forecast
from calledshot.web.live.table import POLL_SECONDS, Table
from calledshot.web.public import PublicUrl

FOR_EACH_CORE = 10
"""With fewer combatants than this, a core of its own is not worth the memory."""


class Host:
    def __init__(
        self,
        keys: Keys,
        game: Session | None = None,
        lan_urls: Sequence[str] = (),
        public: PublicUrl | None = None,
    ) -> None:
        """`lan_urls` are where the local network reaches it, and `public` where the world does."""
        self.keys = keeping.newest(keys)
        self.public = public
        self.urls = [public.origin, *lan_urls] if public else lan_urls
        """For the players' links, best first. With none, it serves this machine alone."""
        self.lan = bool(lan_urls)
        self.table: Table | None = None
        self.forecast: Forecast | None = None
        self._calculators = [Background(niceness=2) for _ in range(min(cores(), 4))]
        self.calculator = self._calculators[0]
        """For sums that the GM is waiting to see. The others share only a large danger map."""
        self._simulator = Background(niceness=UNHURRIED)
        self.advisers = Workers(min(cores(), 4))
        self.advising = asyncio.Lock()
        """Held by the one request that has the advisers."""
        self._first = game
        self._tasks: list[asyncio.Task[None]] = []

    def calculators_for(self, state: State) -> list[Background]:
        """Those that share a fight's danger map."""
        return self._calculators[: max(len(state.combatants) // FOR_EACH_CORE, 1)]

    async def start(self) -> None:
        if self._first:
            await self.open(self._first)
        else:
            keeping.keep(self.keys, None)

    async def open(self, game: Session) -> Table:
        """Put a game on the table in place of the last. Everyone keeps their links."""
        try:
            await asyncio.to_thread(keeping.keep, self.keys, game)
            table = await asyncio.to_thread(Table, game)
        except BaseException:
            game.close()
            raise
        old, tasks = self.table, self._tasks
        self.table, self.forecast = table, Forecast(table, self._simulator)
        upkeep = table.keep_up(), self.forecast.run(), self._follow_replacements()
        self._tasks = [asyncio.create_task(work) for work in upkeep]
        await _clear(old, tasks)
        return table

    async def replace_players_links(self) -> bool:
        """False if the old links are shut out of this game alone."""
        keys = keeping.newest(self.keys).with_new_players()
        noted = await asyncio.to_thread(keeping.note_replacement, keys)
        self._adopt(keys)
        await asyncio.to_thread(keeping.keep, keys, self.table.game if self.table else None)
        return noted

    async def _follow_replacements(self) -> None:
        """Another server may be running with the same keys."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            keys = await asyncio.to_thread(keeping.newest, self.keys)
            if keys.replaced > self.keys.replaced:
                self._adopt(keys)

    def _adopt(self, keys: Keys) -> None:
        self.keys = keys
        if self.table:
            self.table.announce()

    async def stop(self) -> None:
        await _clear(self.table, self._tasks)
        self.table, self._tasks = None, []
        for worker in (*self._calculators, self._simulator):
            worker.close()
        async with self.advising:
            await asyncio.to_thread(self.advisers.__exit__)


async def _clear(table: Table | None, tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    if table:
        await table.close()
