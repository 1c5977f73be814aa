"""All that the window and the commands drive: the list of rooms, hosting, joining and leaving.

A Party lives on one asyncio loop. Other threads read `view` and `feed`, which are immutable.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection
from typing import Any, Literal

from msgspec import Struct

from lanparty.discovery import Discovery
from lanparty.net.address import Address, Kind
from lanparty.net.machine import Network, NetworkError
from lanparty.net.outbound import Line
from lanparty.netcode.history import Feed
from lanparty.party import connect
from lanparty.party.room_list import Directory, Row
from lanparty.party.stay import NewRoom, Player, Session
from lanparty.protocol.messages import Disconnect, Message, Ready, RoomState
from lanparty.room.events import Event, Parted, Said

HISTORY = 300
Target = Address | Row


class View(Struct, frozen=True):
    stage: Literal["list", "joining", "room"] = "list"
    rows: tuple[Row, ...] = ()
    addresses: tuple[str, ...] = ()
    target: Target | None = None
    """What we are joining, are in, or last left. None for a room that we opened."""
    ending: Disconnect | None = None
    """Why the last stay ended, or never began."""
    room: RoomState | None = None
    players: dict[int, int] = {}
    """This laptop's member ids by slot. Slot 0 is its first player."""
    connected: bool = False
    hosting: bool = False
    alone: bool = False
    """We took the room over, and nobody has followed: it may be we who lost the network."""
    server: Kind = "lanparty"
    host_address: Address | None = None
    clock_offset_s: float = 0.0
    talk: tuple[Said, ...] = ()
    said: int = 0
    """How many lines there have been, of which `talk` holds the last."""
    log: tuple[str, ...] = ()


class Party:
    def __init__(self, network: Network, discovery: Discovery | None = None) -> None:
        self.view = View()
        self.on_change: Callable[[], None] = lambda: None
        self.on_event: Callable[[Event], None] = lambda event: None
        self.on_log: Callable[[str], None] = lambda line: None
        self.network = network
        self.session: Session | None = None
        self._discovery = discovery or Discovery(network)
        self.directory = Directory(network, self._discovery, self._publish)
        self._recent: Collection[Address] | None = None
        self._stay: asyncio.Task[None] | None = None
        self._leave: asyncio.Future[None] | None = None
        self._again = asyncio.Event()
        self._target: Target | None = None
        self._ending: Disconnect | None = None
        self._talk: tuple[Said, ...] = ()
        self._said = 0
        self._log: tuple[str, ...] = ()

    async def start(self) -> None:
        self.network.refresh()
        if not self.network.addresses:
            raise NetworkError(f"{self.network.interface} is not an address of this machine.")
        await self._discovery.start()
        self._discovery.on_addresses = self._publish
        self._publish()

    async def close(self) -> None:
        self._recent = None
        self.leave()
        await self.wait()
        self.directory.stop()
        await self._discovery.close()

    @property
    def feed(self) -> Feed | None:
        session = self.session
        return session.peer.feed if session else None

    def browse(self, recent: Collection[Address] = ()) -> None:
        """Keeps the list of rooms live whenever we are in none."""
        self._recent = [address for address in recent if address.kind == "lanparty"]
        if self._stay is None:
            self.directory.start(self._recent)

    def host(self, player: Player, new: NewRoom) -> None:
        self._begin(player, None, lambda session: session.open(new))

    def join(self, player: Player, target: Target, code: str | None = None) -> None:
        async def visit(session: Session) -> Disconnect:
            while True:
                ending = await session.join(await self._connect(target), code)
                if ending.cause != "game_over":
                    return ending
                # RedDot's own server hangs up after each game. Playing again is joining again.
                self._again.clear()
                await self._again.wait()

        self._begin(player, target, visit)

    def leave(self) -> None:
        if self._leave and not self._leave.done():
            self._leave.set_result(None)

    async def wait(self) -> Disconnect | None:
        """Until we are in no room. Returns why, unless we left by choice."""
        if self._stay:
            await asyncio.shield(self._stay)
        return self._ending

    def send(self, message: Message, slot: int = 0) -> None:
        if session := self.session:
            if peer := session.guests.get(slot) if slot else session.peer:
                peer.send(message)
            if message == Ready(True):
                self._again.set()

    def add_guest(self, slot: int, name: str) -> None:
        if self.session:
            self.session.add_guest(slot, name)

    def remove_guest(self, slot: int) -> None:
        if self.session:
            self.session.remove_guest(slot)

    async def _connect(self, target: Target) -> Line:
        if isinstance(target, Address):
            return await connect.connect_to_address(self.network, self._discovery, target)
        where = f"{target.address}:{target.endpoint.port}"
        return await connect.connect_to_room(self.network, target.endpoint, target.room_id, where)

    def _begin(
        self, player: Player, target: Target | None, run: Callable[[Session], Awaitable[Disconnect]]
    ) -> None:
        if self._stay:
            return
        self._target, self._ending, self._talk, self._log = target, None, (), ()
        self.session = Session(
            self.network, self._discovery, player, self._note_event, self._publish, self._note_log
        )
        self._leave = asyncio.get_running_loop().create_future()
        self._stay = asyncio.create_task(self._run(self.session, run, self._leave))
        self._publish()

    async def _run(
        self,
        session: Session,
        run: Callable[[Session], Awaitable[Disconnect]],
        leave: "asyncio.Future[None]",
    ) -> None:
        stay = asyncio.ensure_future(run(session))
        either: list[asyncio.Future[Any]] = [stay, leave]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        try:
            if stay.done():
                ending = stay.result()
                self._ending = None if ending.cause == "left" else ending
        except NetworkError as error:
            self._ending = Disconnect(str(error), "unreachable")
        finally:
            stay.cancel()
            was_in = session.peer.room is not None
            await session.close()
            self.session = self._stay = self._leave = None
        if was_in or self._ending:
            self.on_event(Parted(self._ending.reason if self._ending else "You left the room."))
        if self._recent is not None and not self.directory.running:
            self.directory.start(self._recent)
        self._publish()

    def _note_event(self, event: Event) -> None:
        if isinstance(event, Said):
            self._talk, self._said = (*self._talk, event)[-HISTORY:], self._said + 1
            self._publish()
        self.on_event(event)

    def _note_log(self, line: str) -> None:
        line = f"{time.strftime('%H:%M:%S')} {line}"
        self._log = (*self._log, line)[-HISTORY:]
        self.on_log(line)
        self._publish()

    def _publish(self) -> None:
        session, addresses = self.session, self.network.addresses
        if session and (session.peer.room or session.host.room) and self.directory.running:
            self.directory.stop()
        if session is None or session.peer.room is None or session.peer.line is None:
            self.view = View(
                "joining" if session else "list",
                *(self.directory.rows, addresses, self._target, self._ending),
            )
        else:
            peer, line, hosted = session.peer, session.peer.line, session.host.room
            peers = {0: peer, **session.guests}
            self.view = View(
                "room",
                addresses=addresses,
                target=self._target,
                room=peer.room,
                players={slot: p.id for slot, p in peers.items() if p.id is not None},
                connected=peer.connected or line.translator is not None,
                hosting=hosted is not None,
                alone=hosted is not None and hosted.state.paused == "alone",
                server=self._target.kind if isinstance(self._target, Address) else "lanparty",
                host_address=Address(
                    addresses[0] if hosted and addresses else line.address, line.port
                ),
                clock_offset_s=peer.clock.reading.offset_s,
                talk=self._talk,
                said=self._said,
                log=self._log,
            )
        self.on_change()
