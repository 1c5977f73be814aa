"""Watches every machine that might be hosting our room."""

import asyncio
from collections.abc import Callable, Iterable

from lanparty.discovery import Discovery
from lanparty.net.machine import Network
from lanparty.net.outbound import Line
from lanparty.net.probe import Probe
from lanparty.protocol.messages import Disconnect, Endpoint, Info, RoomState, Standby
from lanparty.room import Room, election
from lanparty.room.election import Candidate, Loss

MAX_WATCHED = 24
SEEK_EVERY_S = 0.05
DEAD_AFTER_S = 0.6
RIVALS_EVERY_S = 0.5
ASK_MDNS_EVERY_S = 1.1
GREET_EVERY_S = 20.0


def _allowed(network: Network, endpoint: Endpoint) -> Endpoint:
    return Endpoint(tuple(filter(network.may_probe, endpoint.addresses)), endpoint.port)


class Greeter:
    """Calls the next host now and then, since a first contact costs a second if its ARP is lost."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._probe: Probe | None = None

    def greet(self, heir: Endpoint | None) -> None:
        heir = heir and _allowed(self._network, heir)
        if self._probe and self._probe.endpoint != heir:
            self._probe.stop()
            self._probe = None
        if heir and self._probe is None:
            self._probe = Probe(self._network, heir, None, lambda probe: None, GREET_EVERY_S)
            self._probe.stays_connected = False


class Lookout:
    def __init__(self, network: Network, discovery: Discovery, room: RoomState, every_s: float):
        self.probes: dict[Endpoint, Probe] = {}
        self._network, self._discovery, self._room = network, discovery, room
        self._every_s = every_s
        self._news = asyncio.Event()
        self._answered: list[Probe] = []
        self._asked_at = -ASK_MDNS_EVERY_S

    def __enter__(self) -> "Lookout":
        return self

    def __exit__(self, *error: object) -> None:
        for probe in self.probes.values():
            probe.stop()

    def _hear(self, probe: Probe) -> None:
        self._answered.append(probe)
        self._news.set()

    async def look(
        self, endpoints: Iterable[Endpoint], trusted: Endpoint | None, curious: bool = False
    ) -> list[Probe]:
        """Probes these, and all that mDNS and their answers point to. Returns those with news.

        `trusted` is where we were connected, and may be an address that the player typed.
        With nobody to look for, mDNS is asked only if we are `curious`.
        """
        network, heard = self._network, self._discovery.heard
        wanted = list(endpoints)
        ours = {name for name, room in heard.items() if room.room_id == self._room.room}
        if (wanted or curious) and network.now() - self._asked_at >= ASK_MDNS_EVERY_S:
            self._asked_at = network.now()
            self._discovery.ask(known=heard.keys() - ours)
        answers = [probe.answer for probe in self.probes.values()]
        wanted += [answer.host for answer in answers if isinstance(answer, Standby) and answer.host]
        wanted += [
            room.endpoint
            for name, room in reversed(heard.items())
            if name in ours and network.now() - room.heard_at < 60
        ]
        wanted = list(dict.fromkeys(wanted))[:MAX_WATCHED]
        for endpoint in [endpoint for endpoint in self.probes if endpoint not in wanted]:
            self.probes.pop(endpoint).stop()
        for endpoint in wanted:
            if endpoint not in self.probes:
                self.probes[endpoint] = Probe(
                    network,
                    endpoint if endpoint == trusted else _allowed(network, endpoint),
                    self._room.room,
                    self._hear,
                    self._every_s,
                    self._room.secret,
                )
        try:
            async with asyncio.timeout(self._every_s):
                await self._news.wait()
        except TimeoutError:
            pass
        self._news.clear()
        answered, self._answered = self._answered, []
        return answered


def _is_kicked(answer: Info | Standby | None, room: RoomState) -> bool:
    return isinstance(answer, Info) and answer.host in room.kicked


async def find_host(
    network: Network,
    discovery: Discovery,
    room: RoomState,
    me: int,
    old_host: Endpoint | None,
    ending: Disconnect,
) -> Line | Loss:
    """A line to whoever hosts the room now or, if that is to be us, how the old host was lost."""
    ahead = [at for at in (ending.host, None if ending.cause == "handover" else old_host) if at]
    behind: list[Endpoint] = []
    passed_us = room.host == me
    for successor in room.successors:
        passed_us |= successor.id == me
        if successor.id != me:
            (behind if passed_us else ahead).append(successor.at)
    began = network.now()
    with Lookout(network, discovery, room, SEEK_EVERY_S) as lookout:
        while True:
            await lookout.look([*ahead, *behind], old_host)
            waited_s = network.now() - began
            candidates = [
                Candidate(
                    None if _is_kicked(probe.answer, room) else probe.answer,
                    pending=not (probe.answer or probe.failure) and waited_s < DEAD_AFTER_S,
                    in_line=endpoint in ahead or endpoint in behind,
                    ahead=endpoint in ahead,
                )
                for endpoint, probe in lookout.probes.items()
            ]
            choice = election.choose(candidates, waited_s)
            if choice == "promote":
                old = lookout.probes.get(old_host) if old_host else None
                # A refusal or a goodbye can only come over a network that works.
                gone = ending.cause in ("handover", "eof") or (old and old.failure == "refused")
                return "gone" if gone else "silent"
            if choice != "wait" and (line := list(lookout.probes.values())[choice].take_line()):
                return line


async def find_stronger_host(
    network: Network,
    discovery: Discovery,
    room: Room,
    own_info: Callable[[], Info],
    suspects: Callable[[], Iterable[Endpoint]],
) -> Endpoint:
    """Waits until another host of this room turns up that we must yield to."""
    here = room.whereabouts
    heard_since: dict[Probe, float] = {}
    stronger_since: dict[Probe, float] = {}
    with Lookout(network, discovery, room.state, RIVALS_EVERY_S) as lookout:
        while True:
            for probe in await lookout.look(suspects(), None, curious=not here.reached):
                rival, own, now = probe.answer, own_info(), network.now()
                heard, stronger = heard_since.pop(probe, now), stronger_since.pop(probe, now)
                probe.every_s = SEEK_EVERY_S if election.is_seeking(rival) else RIVALS_EVERY_S
                if not isinstance(rival, Info):
                    continue
                if (rival.epoch, rival.host) == (own.epoch, own.host):
                    continue  # ourselves, at an address that another machine once had
                if election.yields(own, rival, now - stronger):
                    return probe.endpoint
                if not here.reached and election.gives_way(room.state, rival, now - heard):
                    return probe.endpoint
                heard_since[probe] = heard
                if election.outranks(rival, own):
                    stronger_since[probe] = stronger
