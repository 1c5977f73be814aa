"""A window with no pixels: it asks the real Playback for a frame sixty times a second."""

import asyncio
from collections.abc import AsyncIterator

from bench.lan import BenchError
from lanparty.net.address import parse_address
from lanparty.netcode.history import StateFeed
from lanparty.netcode.playback import Playback
from lanparty.party.party import Party
from lanparty.party.stay import Profile

HZ = 60.0


class Screen:
    def __init__(self, party: Party, host: str, hz: float = HZ) -> None:
        self.party, self._frame_s = party, 1 / hz
        self.playback = Playback(lambda seat, steer: party.send(steer))
        party.join(Profile("Player"), parse_address(host))

    async def frames(self, stop: asyncio.Event) -> AsyncIterator[tuple[StateFeed, float, int]]:
        """The feed, the time and our seat, at each refresh during a match."""
        party, now = self.party, self.party.network.now
        while not stop.is_set():
            await asyncio.sleep(self._frame_s - now() % self._frame_s)
            view, feed = party.view, party.feed
            if view.ending:
                raise BenchError(view.ending.reason)
            me = view.room and view.room.member(view.players[0])
            if isinstance(feed, StateFeed) and me and me.seat is not None:
                yield feed, now(), me.seat
