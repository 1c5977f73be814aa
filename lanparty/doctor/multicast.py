"""Tries multicast on a socket of its own, since zeroconf doesn't tell who sent what it heard."""

import contextlib
import secrets
import selectors
import socket
import time
from collections.abc import Collection
from dataclasses import dataclass, replace

from zeroconf import DNSOutgoing, DNSPointer, DNSQuestion

from lanparty.net.system import hear_only_own_groups

GROUP, PORT = "224.0.0.251", 5353
THROWAWAY_SERVICE = "_lanparty-check._udp.local."  # not the rooms' type, so no list shows it
ALL_SERVICES = "_services._dns-sd._udp.local."  # whatever advertises anything answers this
SEND_EVERY_S = 1.1
MAX_SENDERS = 256
_PTR, _CLASS_IN, _ANSWER = 12, 1, 0x8400


@dataclass(frozen=True)
class Hearing:
    echoed: frozenset[str] = frozenset()
    """Our addresses whose throwaway record came back."""
    senders: frozenset[str] = frozenset()
    """Where any mDNS came from, this machine included."""
    error: str | None = None
    """The system's first complaint."""


def _packets(label: str) -> list[bytes]:
    record, question = DNSOutgoing(_ANSWER), DNSOutgoing(0)
    pointer = DNSPointer(THROWAWAY_SERVICE, _PTR, _CLASS_IN, 0, f"{label}.{THROWAWAY_SERVICE}")
    record.add_answer_at_time(pointer, 0)  # with no lifetime, nobody keeps it
    question.add_question(DNSQuestion(ALL_SERVICES, _PTR, _CLASS_IN))
    return [*record.packets(), *question.packets()]


def listen(addresses: Collection[str], for_s: float) -> Hearing:
    """Advertises a throwaway record on each address, asks who is there, and listens."""
    with contextlib.ExitStack() as stack:
        sockets, error = {}, None
        for address in addresses:  # a socket each: Linux lets one join on only 20 adapters
            try:
                udp = stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
                _join(udp, address)
                sockets[address] = udp
            except OSError as failure:
                error = error or f"UDP port {PORT} on {address}: {failure.strerror}"
        if not sockets:
            return Hearing(error=error)
        selector = stack.enter_context(selectors.DefaultSelector())
        for address, udp in sockets.items():
            selector.register(udp, selectors.EVENT_READ, address)
        hearing = _exchange(sockets, selector, for_s)
        return replace(hearing, error=error or hearing.error)


def _join(udp: socket.socket, address: str) -> None:
    for option in ("SO_REUSEADDR", "SO_REUSEPORT"):
        with contextlib.suppress(AttributeError, OSError):  # Windows has only the first
            udp.setsockopt(socket.SOL_SOCKET, getattr(socket, option), 1)
    hear_only_own_groups(udp)
    udp.setblocking(False)
    udp.bind(("", PORT))
    ours = socket.inet_aton(address)
    udp.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(GROUP) + ours)
    udp.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, ours)
    udp.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 255)


def _exchange(
    sockets: dict[str, socket.socket], selector: selectors.BaseSelector, for_s: float
) -> Hearing:
    labels = {address: secrets.token_hex(8) for address in sockets}
    echoed: set[str] = set()
    senders: set[str] = set()
    error = None
    send_at = time.monotonic()
    end_at = send_at + for_s
    while (now := time.monotonic()) < end_at:
        if now >= send_at:
            send_at = now + SEND_EVERY_S
            for address, label in labels.items():
                complaint = _send(sockets[address], address, label)
                error = error or complaint
        for ready, _ in selector.select(min(send_at, end_at) - now):
            address = ready.data
            with contextlib.suppress(OSError):  # Windows reports an oversized packet here
                packet, (sender, _) = sockets[address].recvfrom(9000)
                if labels[address].encode() in packet:
                    echoed.add(address)
                if len(senders) < MAX_SENDERS:
                    senders.add(sender)
    return Hearing(frozenset(echoed), frozenset(senders), error)


def _send(udp: socket.socket, address: str, label: str) -> str | None:
    """Returns the system's complaint, if any."""
    try:
        for packet in _packets(label):
            udp.sendto(packet, (GROUP, PORT))
    except OSError as failure:
        return f"{address}: {failure.strerror}"
    return None
