"""From a click on Host to a row in another machine's list."""

import asyncio
import time
from collections.abc import Iterator
from typing import Any

from bench.child import say
from bench.lan import Lan
from bench.report import Row, Run, percentile
from lanparty.party.party import Party
from lanparty.party.stay import Profile
from lanparty.room.lifecycle import NewRoom

OPEN_S = 0.7


async def browser(party: Party, stop: asyncio.Event) -> dict[str, Any]:
    listed_at: dict[str, float] = {}

    def look() -> None:
        for row in party.view.rows:
            if row.info:
                listed_at.setdefault(row.name, time.perf_counter())

    party.on_change = look
    party.browse()
    say("browsing")
    await stop.wait()
    return {"listed_at": listed_at}


async def clicker(party: Party, stop: asyncio.Event, times: int) -> dict[str, Any]:
    party.browse()
    clicked_at = {}
    for number in range(times):
        await asyncio.sleep(0.2)
        clicked_at[f"Room {number}"] = time.perf_counter()
        party.host(Profile("Host"), NewRoom(f"Room {number}", "pong"))
        await asyncio.sleep(OPEN_S)
        party.leave()
        await party.wait()
    return {"clicked_at": clicked_at}


def measure(run: Run) -> Iterator[Row]:
    run.progress("Host click to a row")
    with Lan() as lan:
        looking = lan.machine().run(browser)
        looking.expect(event="browsing")
        clicks = lan.machine().run(clicker, times=run.size(9, 1)).result()["clicked_at"]
        listed = looking.result()["listed_at"]
    waits = [1000 * (listed.get(name, float("inf")) - at) for name, at in clicks.items()]
    median = percentile(waits, 50)
    yield Row(
        "Host click to a row on another machine",
        f"median {median:.0f} ms, worst {max(waits):.0f} ms of {len(waits)}",
        "median under 100 ms",
        median < 100,
    )
