"""Tries multicast on a socket of its own, since zeroconf doesn't tell who sent what it heard."""

import contextlib
import secrets
import select
import socket
import time
from collections.abc import Collection
from dataclasses import dataclass

from zeroconf import DNSOutgoing, DNSPointer, DNSQuestion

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
    """The system's last complaint."""


def _packets(label: str) -> list[bytes]:
    record, question = DNSOutgoing(_ANSWER), DNSOutgoing(0)
    pointer = DNSPointer(THROWAWAY_SERVICE, _PTR, _CLASS_IN, 0, f"{label}.{THROWAWAY_SERVICE}")
    record.add_answer_at_time(pointer, 0)  # with no lifetime, nobody keeps it
    question.add_question(DNSQuestion(ALL_SERVICES, _PTR, _CLASS_IN))
    return [*record.packets(), *question.packets()]


def listen(addresses: Collection[str], for_s: float) -> Hearing:
    """Advertises a throwaway record on each address, asks who is there, and listens."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
            for option in ("SO_REUSEADDR", "SO_REUSEPORT"):
                with contextlib.suppress(AttributeError, OSError):  # Windows has only the first
                    udp.setsockopt(socket.SOL_SOCKET, getattr(socket, option), 1)
            udp.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 255)
            udp.setblocking(False)
            udp.bind(("", PORT))
            return _exchange(udp, addresses, for_s)
    except OSError as error:
        return Hearing(error=f"UDP port {PORT}: {error.strerror}")


def _exchange(udp: socket.socket, addresses: Collection[str], for_s: float) -> Hearing:
    labels: dict[str, str] = {}
    echoed: set[str] = set()
    senders: set[str] = set()
    error = None
    for address in addresses:
        try:
            membership = socket.inet_aton(GROUP) + socket.inet_aton(address)
            udp.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
            labels[address] = secrets.token_hex(8)
        except OSError as failure:
            error = f"{address}: {failure.strerror}"
    send_at = time.monotonic()
    end_at = send_at + for_s
    while (now := time.monotonic()) < end_at:
        if now >= send_at:
            send_at = now + SEND_EVERY_S
            for address, label in labels.items():
                error = _send(udp, address, label) or error
        if select.select([udp], [], [], min(send_at, end_at) - now)[0]:
            with contextlib.suppress(OSError):  # Windows reports an oversized packet here
                packet, (sender, _) = udp.recvfrom(9000)
                echoed.update(ours for ours, label in labels.items() if label.encode() in packet)
                if len(senders) < MAX_SENDERS:
                    senders.add(sender)
    return Hearing(frozenset(echoed), frozenset(senders), error)


def _send(udp: socket.socket, address: str, label: str) -> str | None:
    """Returns the system's complaint, if any."""
    try:
        udp.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(address))
        for packet in _packets(label):
            udp.sendto(packet, (GROUP, PORT))
    except OSError as failure:
        return f"{address}: {failure.strerror}"
    return None
