"""One laptop's stay in one room: hosting or following, rejoining, taking over and yielding."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from lanparty.discovery import Discovery
from lanparty.host import Host
from lanparty.net.machine import LOOPBACK, Network, NetworkError
from lanparty.net.outbound import Line, Unreachable, dial
from lanparty.party import failover
from lanparty.peer import Peer
from lanparty.protocol.messages import (
    DEFAULT_PORT,
    MAX_SUCCESSORS,
    VERSION,
    Disconnect,
    Endpoint,
    Join,
    Standby,
)
from lanparty.room import Room
from lanparty.room.election import Loss
from lanparty.room.events import Event, Said

RECOVERABLE = ("handover", "moved", "elsewhere", "timeout", "silent", "reset", "eof", "limit")
RETRY_S = 0.2
GUEST_DIAL_S = 1.0
QUIET_HOST_S = 1.0


@dataclass(frozen=True)
class Player:
    """Who this laptop is in a room."""

    name: str
    port: int = DEFAULT_PORT
    auto: bool = False
    """A program, and no person."""
    watch: bool = False


@dataclass(frozen=True)
class NewRoom:
    name: str
    game: str
    options: Mapping[str, int] = field(default_factory=dict)
    bots: int = 0
    dedicated: bool = False
    """The host is no member of it."""


class Session:
    def __init__(
        self,
        network: Network,
        discovery: Discovery,
        player: Player,
        on_event: Callable[[Event], None],
        on_change: Callable[[], None],
        log: Callable[[str], None],
    ) -> None:
        self.peer = Peer(network, on_event, self._on_room)
        self.guests: dict[int, Peer] = {}
        """The laptop's further players, by their slot."""
        self.host = Host(network, log)
        self.host.standby = self._standby
        self._network, self._discovery, self._player = network, discovery, player
        self._on_event, self._on_change = on_event, on_change
        self._guest_tasks: dict[int, asyncio.Task[None]] = {}
        self._rival_watch: asyncio.Task[Disconnect] | None = None
        self._host_token: str | None = None
        self._greeter = failover.Greeter(network)
        self._rivals: list[Endpoint] = []  # kept in case we host again before we are back

    # Ways in. Each returns why the stay ended.

    async def open(self, new: NewRoom) -> Disconnect:
        await self.host.listen(self._player.port)
        room = Room.open(
            new.name, new.game, self._network.rng, self.host.log, new.options, new.bots
        )
        if not new.dedicated:
            return await self._stay(await self._host_and_play(room, None), None)
        while True:
            moved = await self._start_hosting(room, None)
            # The room went on elsewhere while this machine was cut off. It joins, to stand by.
            network, state = self._network, room.state
            found = await failover.find_host(network, self._discovery, state, 0, None, moved)
            if isinstance(found, Line):
                ending = await self._stay(found, state.code)
                if ending.cause not in RECOVERABLE:
                    return ending
            room = Room.take_over(state, room.settled(), 0, "gone", network.rng, self.host.log)

    async def join(self, line: Line, code: str | None) -> Disconnect:
        if line.translator is None:
            await self.host.listen(self._player.port)
        return await self._stay(line, code)

    async def close(self) -> None:
        if self._rival_watch:
            self._rival_watch.cancel()
        for task in self._guest_tasks.values():
            task.cancel()
        if self.host.room:
            self._discovery.withdraw()
            self.host.log("Stopped hosting")
        else:
            await self.peer.leave()
        await self.host.close()
        for peer in (self.peer, *self.guests.values()):
            if peer.line:
                peer.line.end()
        self._greeter.greet(None)

    # Following

    async def _stay(self, line: Line, code: str | None) -> Disconnect:
        peer, player = self.peer, self._player
        while True:
            standby = Endpoint(self._network.addresses, self.host.port) if self.host.port else None
            join = Join(VERSION, player.name, self._host_token, code, player.watch)
            self._host_token = None
            began = self._network.now()
            ending = await peer.play(line, replace(join, standby=standby, auto=player.auto))
            self._on_change()
            if peer.room is None or peer.id is None or line.translator:
                return ending
            if ending.cause not in RECOVERABLE:
                return ending
            if self._network.now() - began < RETRY_S:
                await asyncio.sleep(RETRY_S)  # a host that keeps hanging up must not make us spin
            if self.host.room:
                line = await self._dial_own_host()
                continue
            if peer.room.host != peer.id:
                self._rivals = []
            peer.played_apart |= ending.cause == "moved" and peer.room.paused != "alone"
            old_host = None if peer.room.host == peer.id else Endpoint((line.address,), line.port)
            found = await failover.find_host(
                self._network, self._discovery, peer.room, peer.id, old_host, ending
            )
            line = found if isinstance(found, Line) else await self._take_over(found, old_host)

    def _on_room(self) -> None:
        first = self.peer.room.successors[:1] if self.peer.room else ()
        self._greeter.greet(next((s.at for s in first if s.id != self.peer.id), None))
        self._on_change()

    def _standby(self) -> Standby:
        room, line = self.peer.room, self.peer.line
        if room is None or line is None:
            return Standby("")
        healthy = self.peer.connected and self._network.now() - line.heard_at < QUIET_HOST_S
        return Standby(room.room, Endpoint((line.address,), line.port) if healthy else None)

    # Hosting

    async def _take_over(self, loss: Loss, old_host: Endpoint | None) -> Line:
        peer, rng = self.peer, self._network.rng
        assert peer.room
        assert peer.id is not None
        self.host.log("The host is gone; taking over the room")
        room = Room.take_over(peer.room, peer.settled(), peer.id, loss, rng, self.host.log)
        return await self._host_and_play(room, old_host if loss == "silent" else None)

    async def _host_and_play(self, room: Room, old_host: Endpoint | None) -> Line:
        self._host_token = room.reserve_host(self._player.name)
        self._start_hosting(room, old_host)
        return await self._dial_own_host()

    async def _dial_own_host(self) -> Line:
        while True:
            try:
                return await dial(
                    self._network, self._network.interface or LOOPBACK, self.host.port
                )
            except Unreachable:
                if self.peer.room is None:
                    raise NetworkError("This machine can't connect to its own room.") from None
                await asyncio.sleep(RETRY_S)  # the address of --interface may come back

    def _start_hosting(self, room: Room, old_host: Endpoint | None) -> asyncio.Task[Disconnect]:
        self.host.open(room)
        self._discovery.advertise(room.state.room, room.state.name, self.host.port)
        where = ", ".join(f"{address}:{self.host.port}" for address in self._network.addresses)
        self.host.log(f"Hosting “{room.state.name}” on {where}")
        self._rival_watch = asyncio.create_task(self._host_until_outranked(room, old_host))
        self._on_change()
        return self._rival_watch

    async def _host_until_outranked(self, room: Room, old_host: Endpoint | None) -> Disconnect:
        def lost() -> list[Endpoint]:
            return [*room.strays(), *([old_host] if old_host else ()), *self._rivals]

        def suspects() -> list[Endpoint]:
            known, callers = lost(), room.whereabouts.callers
            # With multicast blocked, only its own call tells us of a host at a new address.
            ports = dict.fromkeys((DEFAULT_PORT, self.host.port, *(at.port for at in known)))
            return known + [Endpoint((caller,), port) for port in ports for caller in callers]

        winner = await failover.find_stronger_host(
            self._network,
            self._discovery,
            room,
            own_info=lambda: room.info(self.host.room_time()),
            suspects=suspects,
        )
        self._rivals = list(dict.fromkeys((winner, *lost())))[:MAX_SUCCESSORS]
        moved = Disconnect("The room goes on under another host.", "moved", winner)
        self.host.log(f"Yielding to the host at {winner.addresses[0]}")
        self._discovery.withdraw()
        self.host.stop_hosting(moved)
        return moved

    # The laptop's further players

    def add_guest(self, slot: int, name: str) -> None:
        if slot not in self.guests and self.peer.line and self.peer.line.translator is None:
            guest = self.guests[slot] = Peer(self._network, self._hear_whisper, self._on_change)
            self._guest_tasks[slot] = asyncio.create_task(self._keep_guest(slot, guest, name))

    def remove_guest(self, slot: int) -> None:
        if guest := self.guests.pop(slot, None):
            self._guest_tasks.pop(slot).cancel()
            guest.leave_at_once()
            self._on_change()

    def _hear_whisper(self, event: Event) -> None:
        """All else reaches the screen through the first player."""
        if isinstance(event, Said) and event.kind == "whisper":
            self._on_event(event)

    async def _keep_guest(self, slot: int, guest: Peer, name: str) -> None:
        """A guest goes wherever the laptop's first player is connected."""
        while True:
            leader = self.peer.line
            if leader and self.peer.connected:
                try:
                    async with asyncio.timeout(GUEST_DIAL_S):
                        line = await dial(self._network, leader.address, leader.port)
                except (Unreachable, TimeoutError):
                    pass
                else:
                    ending = await guest.play(
                        line, Join(VERSION, name, sponsor=self.peer.tokens[0])
                    )
                    if ending.cause not in RECOVERABLE:
                        self._on_event(Said("news", f"{name}: {ending.reason}"))
                        self.remove_guest(slot)
            await asyncio.sleep(RETRY_S)
