"""Runs the Party on a thread of its own, so that a dragged or hidden window stalls nothing."""

import asyncio
import threading
from collections.abc import Callable
from typing import ParamSpec

from lanparty.net import system
from lanparty.net.machine import Network
from lanparty.party.party import LAST_WORD_S, Exit, Party

CLOSE_WITHIN_S = LAST_WORD_S + 3.0
P = ParamSpec("P")


class PartyThread:
    def __init__(self, network: Network) -> None:
        self.party = Party(network)
        """Read its `view` and `feed`; do all else through `call`."""
        self.error: BaseException | None = None
        self._exit: Exit = "quit"
        self._loop = system.new_event_loop()
        self._loop.set_exception_handler(lambda _, context: self._fail(context.get("exception")))
        self._started, self._stop = threading.Event(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self._thread.start()

    def _run(self) -> None:
        async def main() -> None:
            await self.party.start()
            self._started.set()
            await self._stop.wait()
            await self.party.close(self._exit)

        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(main())
        except Exception as error:
            self.error = error
        self._started.set()

    def _fail(self, error: BaseException | None) -> None:
        # The loop reports sockets that fail too; those are the network's doing, and are survived.
        if error and not isinstance(error, OSError):
            self.error = error

    def call(self, function: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
        self._started.wait()
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(lambda: function(*args, **kwargs))

    def close(self, how: Exit = "quit") -> None:
        self._exit = how
        self.call(self._stop.set)
        self._thread.join(CLOSE_WITHIN_S)
