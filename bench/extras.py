"""Cheap players who fill a table: they send as a window does, but predict and draw nothing."""

import asyncio
import itertools

from bench.lan import BenchError
from bench.screen import HZ
from lanparty.games import GAMES
from lanparty.games.controls import Input, tidy
from lanparty.games.interface import TICKS_PER_S
from lanparty.net.address import parse_address
from lanparty.netcode.history import StateFeed
from lanparty.party.party import Party
from lanparty.party.stay import Profile
from lanparty.protocol.messages import Steer

DECIDE_EVERY_FRAMES = 12


async def _play(party: Party, phase: float) -> None:
    """`phase`, from 0 to 1, keeps its frames and its decisions apart from the others'."""
    now, point = party.network.now, Input(0, 0)
    for frame in itertools.count(int(phase * DECIDE_EVERY_FRAMES)):
        await asyncio.sleep((phase / HZ - now()) % (1 / HZ))
        view, feed = party.view, party.feed
        if view.ending:
            raise BenchError(view.ending.reason)
        me = view.room and view.room.member(view.players[0])
        if not (isinstance(feed, StateFeed) and me and me.seat is not None):
            continue
        game = GAMES[feed.game]
        if not game.about.held:
            point = Input(point.x, point.y)
        if frame % DECIDE_EVERY_FRAMES == 0 and (wish := game.bot(feed.settled, me.seat, "normal")):
            point = tidy(game.about.control == "stick", wish.x, wish.y, wish.press)
        # As on a screen, the input answers the frame before.
        tick = int((now() + feed.clock.offset_s - 1 / HZ) * TICKS_PER_S) + 1
        party.send(Steer(point.x, point.y, point.press, max(tick, 0)))


async def extras(party: Party, stop: asyncio.Event, host: str, count: int) -> None:
    tasks = []
    for number in range(count):
        extra = Party(party.network)
        extra.join(Profile(f"Extra {number}"), parse_address(host))
        tasks.append(asyncio.create_task(_play(extra, number / count)))
    await stop.wait()
    for task in tasks:
        if task.done():
            task.result()
