"""Finds out why rooms can't be seen or joined from this machine, and says what to do."""

import asyncio

from lanparty.doctor import lan, machine, multicast
from lanparty.doctor.finding import Finding
from lanparty.net import system
from lanparty.net.machine import MAX_MDNS_ADDRESSES, Network, adapters

__all__ = ["Finding", "examine"]

LISTEN_S = 2.5
"""Time to ask twice, and for a silent room to count as unreachable."""


def examine(network: Network, port: int, in_window: bool = False) -> list[Finding]:
    """Blocks for about three seconds. The calling thread must run no event loop."""
    return system.run(_examine(network, port, in_window))


async def _examine(network: Network, port: int, in_window: bool) -> list[Finding]:
    network.refresh()
    present = adapters()
    of_machine = asyncio.gather(
        asyncio.to_thread(machine.firewall, port),
        asyncio.to_thread(machine.display, in_window),
        asyncio.to_thread(machine.sound),
    )
    findings = lan.judge_adapters(present, network.interface)
    if network.addresses:
        hearing, rooms, of_port = await asyncio.gather(
            asyncio.to_thread(multicast.listen, network.addresses[:MAX_MDNS_ADDRESSES], LISTEN_S),
            lan.browse(network, LISTEN_S),
            lan.try_port(network, port),
        )
        others = lan.other_machines(hearing, present, network.interface)
        ours = lan.party_addresses(present, network.addresses)
        findings.append(lan.judge_multicast(hearing, ours, others, port))
        findings += [*lan.judge_rooms(rooms), of_port]
    return [*findings, *await of_machine]
