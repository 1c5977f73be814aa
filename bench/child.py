"""Runs one role on a machine of the sealed LAN: `python -m bench.child MODULE FUNCTION JSON`.

An async role gets a Party, and an event that is set when stdin closes. What it returns is printed.
"""

import asyncio
import importlib
import inspect
import json
import sys
from typing import Any

from bench.lan import SUBNET
from lanparty.cli import headless
from lanparty.net.machine import Network
from lanparty.party.party import Party


def say(event: str, **facts: Any) -> None:
    print(json.dumps({"event": event, **facts}), flush=True)


def sealed_network() -> Network:
    network = Network()
    network.refresh()
    if not all(address.startswith(SUBNET) for address in network.addresses):
        sys.exit("This runs only on the benchmark's own LAN. Start it with `python -m bench`.")
    return network


def main() -> None:
    role = getattr(importlib.import_module(sys.argv[1]), sys.argv[2])
    arguments, network = json.loads(sys.argv[3]), sealed_network()

    async def job(party: Party) -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()

        def on_close() -> None:
            loop.remove_reader(0)
            stop.set()

        loop.add_reader(0, on_close)
        say("report", **await role(party, stop, **arguments) or {})

    if inspect.iscoroutinefunction(role):
        headless.run(network, job)
    else:
        say("report", **role(network, **arguments))


if __name__ == "__main__":
    main()
