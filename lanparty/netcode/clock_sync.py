"""A peer's estimate of the host's clock, from TIME."""

from collections import deque

from msgspec import Struct

WINDOW = 40  # samples: about eight seconds, too short for two clocks to drift apart
QUICKEST = 8


class Reading(Struct, frozen=True):
    offset_s: float = 0.0
    """The host's clock minus ours."""
    ping_s: float = 0.0
    jitter_s: float = 0.0


class Clock:
    def __init__(self, offset_s: float = 0.0) -> None:
        self.reading = Reading(offset_s)
        self._samples: deque[tuple[float, float]] = deque(maxlen=WINDOW)

    def __len__(self) -> int:
        return len(self._samples)

    def add(self, sent: float, host_now: float, received: float) -> None:
        trip_s = received - sent
        offset_s = host_now - (sent + received) / 2
        # A sample is off by at most half its trip. Further off, one of the clocks has jumped.
        if abs(offset_s - self.reading.offset_s) > trip_s / 2 + self.reading.ping_s / 2 + 0.05:
            self._samples.clear()
        self._samples.append((trip_s, offset_s))
        by_trip = sorted(self._samples)
        # The quickest trips met the least queueing, so they are the most even both ways.
        cut_off_s = 2 * by_trip[0][0] + 0.001
        best = [offset for trip, offset in by_trip[:QUICKEST] if trip <= cut_off_s]
        ping_s = by_trip[len(by_trip) // 2][0]
        deviations = sorted(abs(trip - ping_s) for trip, _ in by_trip)
        self.reading = Reading(sum(best) / len(best), ping_s, deviations[len(deviations) // 2])
