"""How long an input takes from a player behind the link to the socket of an opponent on a wire."""

import asyncio
import time
from collections.abc import Iterator
from typing import Any

from bench.baseline import LockStep
from bench.child import say
from bench.lan import GOOD, PARTY, WIRE, Lan, Link, Process
from bench.report import Row, Run, percentile
from bench.screen import Screen
from lanparty.games.controls import Input
from lanparty.net.machine import Network
from lanparty.net.outbound import Outbound
from lanparty.netcode.history import StateFeed
from lanparty.party.party import Party

Sightings = list[tuple[float, float]]  # time, and the paddle's y
SETTLE_S = 1.0
LINKS = (WIRE, GOOD, PARTY)


def _place(number: int) -> int:
    """Each input is known by where it puts the paddle."""
    return 61 + number % 329


async def our_player(party: Party, stop: asyncio.Event, host: str, hz: float) -> dict[str, Any]:
    screen, seat = Screen(party, host, hz), None
    sent: Sightings = []
    seen: Sightings = []
    receive = Outbound.data_received

    def timed(connection: Outbound, data: bytes) -> None:
        at, before = time.perf_counter(), party.feed
        receive(connection, data)
        if isinstance(before, StateFeed) and isinstance(party.feed, StateFeed) and seat is not None:
            moves = party.feed.moves_since(before) or ()
            seen.extend((at, move.y) for move in moves if move.seat != seat)

    Outbound.data_received = timed  # type: ignore[method-assign, assignment]
    async for feed, now, seat in screen.frames(stop):
        if not sent:
            say("playing")
        sent.append((now, _place(len(sent))))
        screen.playback.frame(feed, now, {seat: Input(0, sent[-1][1])})
    return {"sent": sent, "seen": seen}


def baseline_player(network: Network, host: str, hz: float) -> dict[str, Any]:
    client = LockStep(host)
    sent: Sightings = []
    seen: Sightings = []
    for update in client.updates():
        if not sent:
            say("playing")
        if not seen or seen[-1][1] != update.paddles[1 - client.seat]:
            seen.append((update.at, update.paddles[1 - client.seat]))
        client.y = _place(len(sent))
        sent.append((time.perf_counter(), client.y))
    return {"sent": sent, "seen": seen}


def delays_ms(
    sent: Sightings, seen: Sightings, start: float, end: float
) -> tuple[list[float], list[float]]:
    """For each input, and for each millisecond: the wait until one as new reaches the opponent."""
    last_sent: dict[float, float] = {}
    arrivals = []  # when sent, when seen
    for at, is_seen, y in sorted(
        [*((t, False, y) for t, y in sent), *((t, True, y) for t, y in seen)]
    ):
        if not is_seen:
            last_sent[y] = at
        elif y in last_sent:
            arrivals.append((last_sent[y], at))

    def waits(moments: list[float]) -> list[float]:
        found, index = [], 0
        for moment in moments:
            while index < len(arrivals) and arrivals[index][0] < moment:
                index += 1
            arrived = arrivals[index][1] if index < len(arrivals) else sent[-1][0]
            found.append(1000 * (arrived - moment))
        return found

    evenly = [start + n / 1000 for n in range(int(1000 * (end - start)))]
    return waits([at for at, _ in sent if start <= at < end]), waits(evenly)


def seat_pair(lan: Lan, link: Link, baseline: bool) -> tuple[Process, Process, Process]:
    """The host, the player behind the link, and the opponent."""
    machine, role = lan.machine(), baseline_player if baseline else our_player
    host = machine.serve("pong", through="bench.baseline" if baseline else "lanparty", points=99)
    # No two screens run at just the same rate, so their frames meet the ticks at every phase.
    player = lan.machine(link).run(role, host=machine.address, hz=59.94)
    return host, player, lan.machine().run(role, host=machine.address, hz=60.05)


def measure(run: Run) -> Iterator[Row]:
    seconds = run.size(25, 2)
    run.progress(f"input latency on three links, {seconds} s")
    each, evenly = {}, {}
    with Lan() as lan:
        pairs = {(k, base): seat_pair(lan, k, base)[1:] for k in LINKS for base in (False, True)}
        for player, opponent in pairs.values():
            player.expect(event="playing")
            opponent.expect(event="playing")
        start = time.perf_counter() + SETTLE_S
        time.sleep(seconds + 2 * SETTLE_S)
        for pair in pairs.values():
            for player in pair:
                player.stop()
        for key, (player, opponent) in pairs.items():
            sent, seen = player.result()["sent"], opponent.result()["seen"]
            each[key], evenly[key] = delays_ms(sent, seen, start, start + seconds)

    ours, base = (percentile(each[WIRE, baseline], 50) for baseline in (False, True))
    yield Row(
        "Input to the opponent's socket, wire, p50",
        *(f"{ours:.1f} ms", "at most 5 ms", ours <= 5, f"{base:.1f} ms"),
    )
    ours, base = (percentile(evenly[WIRE, baseline], 50) for baseline in (False, True))
    yield Row(
        "The same, sampled evenly in time (so with the wait for a 60 Hz frame)",
        f"{ours:.1f} ms",
        baseline=f"{base:.1f} ms",
    )
    for link in (GOOD, PARTY):
        ours, base = (percentile(evenly[link, baseline], 99) for baseline in (False, True))
        yield Row(
            f"The same, p99, sampled evenly in time, {link.name}",
            *(f"{ours:.0f} ms", "at most half the baseline's", ours <= base / 2, f"{base:.0f} ms"),
        )
