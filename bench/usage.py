"""What a match costs its host in CPU, and one machine in traffic."""

import time
from typing import NamedTuple

from bench.lan import Process


class Usage(NamedTuple):
    cpu_percent: float
    kb_per_s: float
    packets_per_s: float


def watch(host: Process, talker: Process, seconds: float) -> Usage:
    cpu_s, size, packets = host.cpu_s(), talker.lan_bytes(), talker.lan_packets()
    began = time.perf_counter()
    time.sleep(seconds)
    took_s = time.perf_counter() - began
    return Usage(
        100 * (host.cpu_s() - cpu_s) / took_s,
        (talker.lan_bytes() - size) / took_s / 1000,
        (talker.lan_packets() - packets) / took_s,
    )
