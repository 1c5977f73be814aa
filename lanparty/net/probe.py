"""Keeps asking one machine for INFO: mDNS proposes, and this confirms."""

import asyncio
import contextlib
from collections.abc import Callable

from lanparty.net.machine import Network
from lanparty.net.outbound import Failure, Line, Unreachable, reach
from lanparty.protocol.messages import Endpoint, Info, Standby
from lanparty.room import election

ANSWER_WITHIN_S = 1.5


class Probe:
    def __init__(
        self,
        network: Network,
        endpoint: Endpoint,
        room_id: str | None,
        on_news: Callable[["Probe"], None],
        every_s: float,
        secret: str | None = None,
        dialling: asyncio.Semaphore | None = None,
    ) -> None:
        """With the room's `secret`, a host counts only if it proves that it knows it too."""
        self.endpoint = endpoint
        self.every_s = every_s
        self.stays_connected = True
        self.answer: Info | Standby | None = None
        self.failure: Failure | None = None
        self.has_answered = False
        self.address = ""
        self.ping_s = 0.0
        self._network, self._room_id, self._secret = network, room_id, secret
        self._on_news = on_news
        self._dialling = dialling or contextlib.nullcontext()
        self._line: Line | None = None
        self._task = asyncio.create_task(self._run())

    def take_line(self) -> Line | None:
        """Stops probing, and gives the connection away."""
        line, self._line = self._line, None
        self._task.cancel()
        return line

    def stop(self) -> None:
        if line := self.take_line():
            line.end()

    def _hang_up(self) -> None:
        if self._line:
            self._line.end()
            self._line = None

    async def _run(self) -> None:
        while True:
            try:
                self.answer, self.failure = await self._ask(), None
                self.has_answered = True
            except Unreachable as unreachable:
                self.answer, self.failure = None, unreachable.failure
            if self.failure or not self.stays_connected:
                self._hang_up()
            self._on_news(self)
            if self._line:
                await asyncio.wait([self._line.ended], timeout=self.every_s)
            else:
                await asyncio.sleep(self.every_s)

    async def _ask(self) -> Info | Standby:
        challenge = f"{self._network.rng.getrandbits(64):x}" if self._secret else None
        if self._line:
            try:
                async with asyncio.timeout(ANSWER_WITHIN_S):
                    answer = await self._line.ask(challenge)
            except TimeoutError:
                raise Unreachable("silent") from None
        else:
            async with self._dialling:
                self._line, answer = await reach(
                    self._network, self.endpoint, self._room_id, ANSWER_WITHIN_S, challenge
                )
        self.address, self.ping_s = self._line.address, self._line.ping_s
        if self._secret and challenge and isinstance(answer, Info):
            proven = answer.proof == election.proof(answer, self._secret, challenge)
            if not proven:
                raise Unreachable("stranger")
        return answer
