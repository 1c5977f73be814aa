"""A cable that delays and loses Ethernet frames: `python -m bench.relay TAP TAP MS JITTER LOSS`."""

import contextlib
import fcntl
import heapq
import itertools
import os
import select
import struct
import sys
import time
from random import Random

TUNSETIFF, IFF_TAP_NO_PI = 0x400454CA, 0x1002
PORTS = slice(34, 38)  # after the Ethernet and IPv4 headers


def open_tap(name: str) -> int:
    tap = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tap, TUNSETIFF, struct.pack("16sH22x", name.encode(), IFF_TAP_NO_PI))
    return tap


def relay(one: int, other: int, delay_s: float, jitter_s: float, loss: float, rng: Random) -> None:
    """Runs until stdin closes.

    Each way of a connection keeps its order, as on Wi-Fi. Connections don't hold each other up, so
    that one machine can stand for many.
    """
    flying: list[tuple[float, int, int, bytes]] = []  # when due, its number, where to, the frame
    last_due: dict[tuple[int, bytes], float] = {}
    numbers = itertools.count()
    while True:
        wait_s = max(0.0, flying[0][0] - time.perf_counter()) if flying else None
        ready, _, _ = select.select([0, one, other], [], [], wait_s)
        if 0 in ready:
            return
        now = time.perf_counter()
        for tap in ready:
            frame = os.read(tap, 2048)
            if rng.random() >= loss:
                way, at = (tap, frame[PORTS]), now + delay_s + rng.uniform(-jitter_s, jitter_s)
                at = last_due[way] = max(at, last_due.get(way, 0.0))
                heapq.heappush(flying, (at, next(numbers), other if tap == one else one, frame))
        while flying and flying[0][0] <= now:
            _, _, tap, frame = heapq.heappop(flying)
            with contextlib.suppress(OSError):  # that end isn't up yet
                os.write(tap, frame)


if __name__ == "__main__":
    taps = [open_tap(name) for name in sys.argv[1:3]]
    delay_ms, jitter_ms, loss_share = map(float, sys.argv[3:])
    os.nice(-10)  # a busy machine must not add delay of its own
    print("{}", flush=True)
    relay(taps[0], taps[1], delay_ms / 1000, jitter_ms / 1000, loss_share, Random(sys.argv[1]))
