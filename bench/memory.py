"""Twenty minutes of matches in each game, with members who come, talk and go."""

import asyncio
import time
from collections.abc import Iterator
from random import Random
from statistics import median
from typing import Any

from bench.lan import Lan
from bench.report import Row, Run
from lanparty.cli.bot import Bot
from lanparty.net.address import parse_address
from lanparty.party.party import Party
from lanparty.party.stay import Profile
from lanparty.protocol.messages import Say

OPTIONS = {
    "pong": {"points": 2},
    "quadpong": {"seconds": 15},
    "reddot": {"seconds": 20, "rounds": 1},
}
FLAT_MB = 1.0
VISITORS = 4


async def visitors(party: Party, stop: asyncio.Event, host: str) -> dict[str, Any]:
    rng, visits = Random(host), 0

    async def come_and_go(visitor: Party) -> None:
        nonlocal visits
        while True:
            visits += 1
            player = Profile(f"Visitor {visits}", 0, auto=True, watch=rng.random() < 0.5)
            visitor.join(player, parse_address(host))
            playing = asyncio.create_task(Bot(visitor, "easy").play())
            await asyncio.sleep(rng.uniform(1, 20))
            visitor.send(Say(f"Goodbye from visitor {visits}"))
            playing.cancel()
            if rng.random() < 0.2 and visitor.stay and visitor.stay.peer.connection:
                visitor.stay.peer.connection.end()  # with no goodbye
            visitor.leave()
            await visitor.wait()

    tasks = [asyncio.create_task(come_and_go(Party(party.network))) for _ in range(VISITORS)]
    await stop.wait()
    for task in tasks:
        if task.done():
            task.result()
    return {"visits": visits}


def measure(run: Run) -> Iterator[Row]:
    with Lan() as lan:
        hosts, residents, crowds = [], [], []
        for game, options in OPTIONS.items():
            machine = lan.machine()
            hosts.append(machine.serve(game, through="lanparty", **options))
            residents.append(lan.machine().lanparty("bot", machine.address, "--json"))
            residents[-1].expect(event="joined")
            crowds.append(lan.machine().run(visitors, host=machine.address))
        samples = []
        for number in range(120):
            if number % 6 == 0 and not (run.quick and number):
                run.progress(f"memory, minute {number // 6} of {run.size(20, 0)}")
            time.sleep(0.02 if run.quick else 10)
            samples.append([process.memory_mb() for process in (*hosts, *residents)])
        matches = sum(host.stderr.count(" won: ") for host in hosts)
        visits = sum(crowd.result()["visits"] for crowd in crowds)
    growth = [median(mb[-12:]) - median(mb[12:24]) for mb in zip(*samples, strict=True)]
    of_hosts, of_peers = max(growth[: len(hosts)]), max(growth[len(hosts) :])
    yield Row(
        "Growth of memory over 20 minutes of matches",
        f"hosts {of_hosts:+.1f} MB, peers {of_peers:+.1f} MB ({matches} matches, {visits} visits)",
        "flat",
        max(growth) < FLAT_MB,
    )
