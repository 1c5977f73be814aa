"""Real mDNS: advertises our room, and hears of others. Only this module imports zeroconf.

Each address of this machine has a zeroconf of its own. So each network is told only the address
that works there (RFC 6762, 6.2), and no socket meets Linux's limit of 20 multicast memberships.
"""

import asyncio
import contextlib
import re
import time
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from typing import Any

from zeroconf import (
    AddressResolverIPv4,
    DNSOutgoing,
    DNSPointer,
    DNSQuestion,
    IPVersion,
    RecordUpdate,
    RecordUpdateListener,
    ServiceInfo,
    Zeroconf,
)
from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncZeroconf

from lanparty.net.machine import MAX_MDNS_ADDRESSES, Network
from lanparty.net.system import hear_only_own_groups
from lanparty.protocol.text import clean_name
from lanparty.protocol.values import VERSION, Endpoint

SERVICE = "_lanparty._tcp.local."
MAX_ANNOUNCEMENTS = 512
MAX_RESOLVING = 16
WATCH_ADDRESSES_S = 1.0
SLEPT_AFTER_S = 5.0
# A name such as "x..y" can be heard, but would spoil a whole query if we wrote it back.
_PLAIN_NAME = re.compile(rf"[\w-]{{1,63}}\.{re.escape(SERVICE)}", re.ASCII)
_PTR, _CLASS_IN, _UNICAST_REPLY, _KNOWN_TTL_S = 12, 1, 0x8000, 4500


@dataclass(frozen=True)
class Announcement:
    room_id: str | None
    name: str
    endpoint: Endpoint
    heard_at: float


class _Zeroconf(Zeroconf):
    def async_send(self, *args: Any, **kwargs: Any) -> None:
        """An answer repeats the question, whose name may be one that can't be written."""
        with contextlib.suppress(ZeroconfError):
            super().async_send(*args, **kwargs)


class _Link(RecordUpdateListener):
    """mDNS on the network of one of our addresses."""

    def __init__(
        self,
        address: str,
        on_service: Callable[[ServiceInfo, str], None],
        on_goodbye: Callable[[str], None],
    ) -> None:
        super().__init__()
        self.address = address
        self._on_service, self._on_goodbye = on_service, on_goodbye
        self._zeroconf = _Zeroconf([address], ip_version=IPVersion.V4Only)
        self._service: ServiceInfo | None = None
        self._touched: set[str] = set()
        self._resolving: set[str] = set()
        self._tasks: set[asyncio.Future[object]] = set()

    async def start(self) -> None:
        await self._zeroconf.async_wait_for_start()
        if not self._zeroconf.engine.senders:  # zeroconf skips such an address without raising
            raise OSError(f"{self.address} takes no multicast")
        for reader in self._zeroconf.engine.readers:
            hear_only_own_groups(reader.sock)
        self._zeroconf.async_add_listener(self, None)

    async def close(self) -> None:
        self._zeroconf.async_remove_listener(self)
        for task in list(self._tasks):
            task.cancel()
        await AsyncZeroconf(zc=self._zeroconf).async_close()

    def _run(self, job: Awaitable[object]) -> None:
        task = asyncio.ensure_future(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    @property
    def service_name(self) -> str:
        return self._service.name if self._service else ""

    def advertise(self, instance: str, room_id: str, name: str, port: int) -> None:
        self.withdraw()
        self._service = ServiceInfo(
            SERVICE,
            f"{instance}.{SERVICE}",
            port=port,
            properties={"version": str(VERSION), "room": room_id, "name": name},
            server=f"{instance}.local.",
            parsed_addresses=[self.address],
        )
        # The name is random, so the second that probing for a clash would take is saved.
        self._run(self._zeroconf.async_register_service(self._service, cooperating_responders=True))

    def withdraw(self) -> None:
        service, self._service = self._service, None
        if service:
            self._run(self._zeroconf.async_unregister_service(service))

    def ask(self, known: Collection[str], at_start: bool) -> None:
        for reply in (0, _UNICAST_REPLY) if at_start else (0,):
            query = DNSOutgoing(0)
            query.add_question(DNSQuestion(SERVICE, _PTR, _CLASS_IN | reply))
            for name in filter(_PLAIN_NAME.fullmatch, (*known, self.service_name)):
                query.add_answer_at_time(
                    DNSPointer(SERVICE, _PTR, _CLASS_IN, _KNOWN_TTL_S, name), 0
                )
            self._zeroconf.async_send(query)

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        for update in records:
            record = update.new
            if not (isinstance(record, DNSPointer) and record.key == SERVICE):
                continue
            if not record.is_expired(now):
                self._touched.add(record.alias)
            elif record.ttl == 0:
                self._on_goodbye(record.alias)

    def async_update_records_complete(self) -> None:
        touched, self._touched = self._touched, set()
        for name in touched:
            try:
                service = ServiceInfo(SERVICE, name)
            except (ZeroconfError, ValueError):
                continue
            if service.load_from_cache(self._zeroconf) and service.text:
                self._on_service(service, self.address)
            elif name not in self._resolving and len(self._resolving) < MAX_RESOLVING:
                self._resolving.add(name)
                self._run(self._complete(service))

    async def _complete(self, service: ServiceInfo) -> None:
        with contextlib.suppress(ZeroconfError):
            if await service.async_request(self._zeroconf, 2000):
                self._on_service(service, self.address)
        self._resolving.discard(service.name)

    async def resolve(self, name: str, timeout_s: float) -> list[str]:
        with contextlib.suppress(ZeroconfError):
            resolver = AddressResolverIPv4(f"{name}.")
            if await resolver.async_request(self._zeroconf, timeout_s * 1000):
                return resolver.parsed_addresses(IPVersion.V4Only)
        return []


class Discovery:
    def __init__(self, network: Network) -> None:
        self.heard: dict[str, Announcement] = {}
        """By instance name, the longest unheard first. Our own is not among them."""
        self.confirmed: Collection[str] = ()
        """Those that answer over TCP. No flood of announcements pushes them out."""
        self.on_news: Callable[[], None] = lambda: None
        self.on_addresses: Callable[[], None] = lambda: None
        self.problem: str | None = None
        """Set while mDNS runs on none of our addresses."""
        self._network = network
        self._links: dict[str, _Link] = {}  # by address
        self._advert: tuple[str, str, int] | None = None

    async def start(self) -> None:
        await self._open_links()
        self._watcher = asyncio.create_task(self._watch_addresses(self._network.addresses))

    async def close(self) -> None:
        self._watcher.cancel()
        await self._close_links(list(self._links))

    # Following the addresses

    async def _open_links(self) -> list[_Link]:
        """Opens one for each address that has none, and returns those."""
        opened, problem = [], None
        for address in self._network.addresses[:MAX_MDNS_ADDRESSES]:
            if address not in self._links:
                try:
                    opened.append(await self._open_link(address))
                except (OSError, RuntimeError, ZeroconfError) as error:
                    problem = problem or f"mDNS can't start: {error}"
        self.problem = None if self._links else problem
        return opened

    async def _open_link(self, address: str) -> _Link:
        link = _Link(address, self._note, self._forget)
        try:
            await link.start()
        except BaseException:
            await link.close()
            raise
        self._links[address] = link
        self._advertise_on(link)
        return link

    async def _close_links(self, addresses: Collection[str]) -> None:
        # All at once, since each takes a quarter of a second to say goodbye.
        await asyncio.gather(*(self._links.pop(address).close() for address in addresses))

    async def _watch_addresses(self, before: tuple[str, ...]) -> None:
        """zeroconf notices neither a new address nor a sleep."""
        while True:
            slept_at = time.time()
            await asyncio.sleep(WATCH_ADDRESSES_S)
            await asyncio.to_thread(self._network.refresh)
            woke = time.time() - slept_at > SLEPT_AFTER_S
            addresses = self._network.addresses
            await self._close_links([old for old in self._links if woke or old not in addresses])
            opened = await self._open_links()
            for link in opened:
                link.ask((), at_start=True)
            if opened or addresses != before:
                self.on_addresses()
            before = addresses

    # Advertising

    def advertise(self, room_id: str, name: str, port: int) -> None:
        self._advert = (room_id, name, port)
        for link in self._links.values():
            self._advertise_on(link)

    def withdraw(self) -> None:
        self._advert = None
        for link in self._links.values():
            link.withdraw()

    def _advertise_on(self, link: _Link) -> None:
        if self._advert:
            # Two links may be on one network, where records of one name would displace each other.
            link.advertise(f"{self._network.rng.getrandbits(64):016x}", *self._advert)

    # Browsing

    def ask(self, known: Collection[str] = (), at_start: bool = False) -> None:
        """Asks all rooms but the known ones to announce themselves.

        A room that was multicast in the last second holds its answer back, unless asked for a
        unicast one. That may go to another program on port 5353, so a start asks both ways.
        """
        for link in self._links.values():
            link.ask(known, at_start)

    def _note(self, service: ServiceInfo, heard_on: str) -> None:
        def text(key: bytes) -> str:
            return clean_name((service.properties.get(key) or b"").decode(errors="replace"))

        if any(link.service_name == service.name for link in self._links.values()):
            return
        allowed = filter(self._network.may_probe, service.parsed_addresses(IPVersion.V4Only))
        addresses = self._network.best_addresses(allowed, heard_on)
        if not (addresses and service.port):
            return
        endpoint = Endpoint(addresses, service.port)
        self.heard.pop(service.name, None)
        self.heard[service.name] = Announcement(
            text(b"room") or None, text(b"name"), endpoint, self._network.now()
        )
        if addresses[0] in self._network.addresses:
            self._drop_repeats(self.heard[service.name])
        if len(self.heard) > MAX_ANNOUNCEMENTS:
            del self.heard[next(name for name in self.heard if name not in self.confirmed)]
        self.on_news()

    def _drop_repeats(self, room: Announcement) -> None:
        """A room on this machine is heard at each of our addresses. Keeps the likeliest."""
        ours = self._network.addresses
        places = {
            name: ours.index(other.endpoint.addresses[0])
            for name, other in self.heard.items()
            if (other.room_id, other.endpoint.port) == (room.room_id, room.endpoint.port)
            and other.endpoint.addresses[0] in ours
        }
        for name, place in places.items():
            if place > min(places.values()):
                del self.heard[name]

    def _forget(self, name: str) -> None:
        if self.heard.pop(name, None):
            self.on_news()

    async def resolve(self, name: str, timeout_s: float) -> tuple[str, ...]:
        """The addresses of `name.local`, from the first network that knows it."""

        async def ask_on(link: _Link) -> tuple[str, ...]:
            return self._network.best_addresses(await link.resolve(name, timeout_s), link.address)

        look_ups = [asyncio.create_task(ask_on(link)) for link in self._links.values()]
        try:
            for look_up in asyncio.as_completed(look_ups):
                if addresses := await look_up:
                    return addresses
        finally:
            for task in look_ups:
                task.cancel()
        return ()
