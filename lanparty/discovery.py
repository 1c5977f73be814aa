"""Real mDNS: advertises our room, and hears of others. Only this module imports zeroconf."""

import asyncio
import contextlib
import re
import time
from collections.abc import Callable, Collection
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

from lanparty.net.machine import Network
from lanparty.protocol.messages import MAX_ADDRESSES, VERSION, Endpoint
from lanparty.protocol.text import clean_name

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


class Discovery(RecordUpdateListener):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.heard: dict[str, Announcement] = {}
        """By instance name, the longest unheard first. Our own is not among them."""
        self.confirmed: Collection[str] = ()
        """Those that answer over TCP. No flood of announcements pushes them out."""
        self.on_news: Callable[[], None] = lambda: None
        self.on_addresses: Callable[[], None] = lambda: None
        self.problem: str | None = None
        self._network = network
        self._zeroconf: AsyncZeroconf | None = None
        self._advert: tuple[str, str, int] | None = None
        self._service: ServiceInfo | None = None
        self._touched: set[str] = set()
        self._resolving: set[str] = set()
        self._tasks: set[asyncio.Future[object]] = set()

    async def start(self) -> None:
        await self._open()
        self._watcher = asyncio.create_task(self._watch_addresses())

    async def close(self) -> None:
        self._watcher.cancel()
        await self._shut()

    async def _open(self) -> None:
        addresses = list(self._network.addresses)
        try:
            zeroconf = AsyncZeroconf(zc=_Zeroconf(addresses, ip_version=IPVersion.V4Only))
            await zeroconf.zeroconf.async_wait_for_start()
        except (OSError, RuntimeError, ZeroconfError) as error:
            self.problem = f"mDNS can't start: {error}"
            return
        self._zeroconf, self.problem = zeroconf, None
        zeroconf.zeroconf.async_add_listener(self, None)
        self._register()

    async def _shut(self) -> None:
        zeroconf, self._zeroconf, self._service = self._zeroconf, None, None
        for task in list(self._tasks):
            task.cancel()
        self._resolving.clear()
        if zeroconf:
            await zeroconf.async_close()

    async def _watch_addresses(self) -> None:
        """zeroconf notices neither a new address nor a sleep, so it is made anew."""
        while True:
            before, slept_at = self._network.addresses, time.time()
            await asyncio.sleep(WATCH_ADDRESSES_S)
            await asyncio.to_thread(self._network.refresh)
            woke = time.time() - slept_at > SLEPT_AFTER_S
            if self._network.addresses != before or woke or self._zeroconf is None:
                await self._shut()
                await self._open()
                self.ask(at_start=True)
                self.on_addresses()

    def _keep(self, task: asyncio.Future[object]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    # Advertising

    @property
    def _service_name(self) -> str:
        return self._service.name if self._service else ""

    def advertise(self, room_id: str, name: str, port: int) -> None:
        self.withdraw()
        self._advert = (room_id, name, port)
        self._register()

    def withdraw(self) -> None:
        service, self._service, self._advert = self._service, None, None
        if service and self._zeroconf:
            self._keep(asyncio.ensure_future(self._zeroconf.async_unregister_service(service)))

    def _register(self) -> None:
        if not (self._advert and self._zeroconf):
            return
        room_id, name, port = self._advert
        instance = f"{self._network.rng.getrandbits(64):016x}"
        self._service = ServiceInfo(
            SERVICE,
            f"{instance}.{SERVICE}",
            port=port,
            properties={"version": str(VERSION), "room": room_id, "name": name},
            server=f"{instance}.local.",
            parsed_addresses=list(self._network.addresses),
        )
        # The name is random, so the second that probing for a clash would take is saved.
        register = self._zeroconf.async_register_service(self._service, cooperating_responders=True)
        self._keep(asyncio.ensure_future(register))

    # Browsing

    def ask(self, known: Collection[str] = (), at_start: bool = False) -> None:
        """Asks all rooms but the known ones to announce themselves.

        A room that was multicast in the last second holds its answer back, unless asked for a
        unicast one. That may go to another program on port 5353, so a start asks both ways.
        """
        if self._zeroconf is None:
            return
        for reply in (0, _UNICAST_REPLY) if at_start else (0,):
            query = DNSOutgoing(0)
            query.add_question(DNSQuestion(SERVICE, _PTR, _CLASS_IN | reply))
            for name in filter(_PLAIN_NAME.fullmatch, (*known, self._service_name)):
                query.add_answer_at_time(
                    DNSPointer(SERVICE, _PTR, _CLASS_IN, _KNOWN_TTL_S, name), 0
                )
            self._zeroconf.zeroconf.async_send(query)

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        for update in records:
            record = update.new
            if not (isinstance(record, DNSPointer) and record.key == SERVICE):
                continue
            if not record.is_expired(now):
                self._touched.add(record.alias)
            elif record.ttl == 0 and record.alias in self.heard:
                del self.heard[record.alias]
                self.on_news()

    def async_update_records_complete(self) -> None:
        touched, self._touched = self._touched, set()
        for name in touched:
            if self._zeroconf is None or name == self._service_name:
                continue
            try:
                service = ServiceInfo(SERVICE, name)
            except (ZeroconfError, ValueError):
                continue
            if service.load_from_cache(self._zeroconf.zeroconf) and service.text:
                self._note(service)
            elif name not in self._resolving and len(self._resolving) < MAX_RESOLVING:
                self._resolving.add(name)
                self._keep(asyncio.ensure_future(self._resolve(self._zeroconf.zeroconf, service)))

    async def _resolve(self, zeroconf: Zeroconf, service: ServiceInfo) -> None:
        with contextlib.suppress(ZeroconfError):
            if await service.async_request(zeroconf, 2000):
                self._note(service)
        self._resolving.discard(service.name)

    def _note(self, service: ServiceInfo) -> None:
        def text(key: bytes) -> str:
            return clean_name((service.properties.get(key) or b"").decode(errors="replace"))

        addresses = sorted(
            filter(self._network.may_probe, service.parsed_addresses(IPVersion.V4Only))
        )
        if not (addresses and service.port):
            return
        endpoint = Endpoint(tuple(addresses[:MAX_ADDRESSES]), service.port)
        self.heard.pop(service.name, None)
        self.heard[service.name] = Announcement(
            text(b"room") or None, text(b"name"), endpoint, self._network.now()
        )
        if len(self.heard) > MAX_ANNOUNCEMENTS:
            del self.heard[next(name for name in self.heard if name not in self.confirmed)]
        self.on_news()

    async def resolve(self, name: str, timeout_s: float) -> tuple[str, ...]:
        """The addresses of `name.local`."""
        if self._zeroconf is None:
            return ()
        with contextlib.suppress(ZeroconfError):
            resolver = AddressResolverIPv4(f"{name}.")
            if await resolver.async_request(self._zeroconf.zeroconf, timeout_s * 1000):
                return tuple(resolver.parsed_addresses(IPVersion.V4Only)[:MAX_ADDRESSES])
        return ()
