"""Keeps asking one machine for INFO: mDNS proposes, and this confirms."""

import asyncio
import contextlib
from collections.abc import Callable

from lanparty.net.machine import Network
from lanparty.net.outbound import Answer, Failure, Outbound, Query, Unreachable, reach
from lanparty.protocol.values import Endpoint

ANSWER_WITHIN_S = 1.5


class Probe:
    def __init__(
        self,
        network: Network,
        endpoint: Endpoint,
        query: Query,
        on_news: Callable[["Probe"], None],
        every_s: float,
        within_s: float = ANSWER_WITHIN_S,
        dialling: asyncio.Semaphore | None = None,
    ) -> None:
        self.endpoint = endpoint
        self.every_s = every_s
        self.stays_connected = True
        self.answer: Answer | None = None
        self.failure: Failure | None = None
        self.has_answered = False
        self.address = ""
        self.ping_s = 0.0
        self._network, self._query, self._within_s = network, query, within_s
        self._on_news = on_news
        self._dialling = dialling or contextlib.nullcontext()
        self._connection: Outbound | None = None
        self._task = asyncio.create_task(self._run())

    def take_connection(self) -> Outbound | None:
        """Stops probing, and gives the connection away."""
        connection, self._connection = self._connection, None
        self._task.cancel()
        return connection

    def stop(self) -> None:
        if connection := self.take_connection():
            connection.end()

    async def _run(self) -> None:
        while True:
            try:
                self.answer, self.failure = await self._ask(), None
                self.has_answered = True
            except Unreachable as unreachable:
                self.answer, self.failure = None, unreachable.failure
            if self._connection and (self.failure or not self.stays_connected):
                self._connection.end()
                self._connection = None
            self._on_news(self)
            if self._connection:
                await asyncio.wait([self._connection.ended], timeout=self.every_s)
            else:
                await asyncio.sleep(self.every_s)

    async def _ask(self) -> Answer:
        if self._connection:
            try:
                async with asyncio.timeout(ANSWER_WITHIN_S + self.ping_s):
                    answer = await self._query.put(self._connection)
            except TimeoutError:
                raise Unreachable("silent") from None
        else:
            async with self._dialling:
                reached = await reach(self._network, self.endpoint, self._query, self._within_s)
            self._connection, answer = reached
        self.address, self.ping_s = self._connection.address, self._connection.ping_s
        return answer
