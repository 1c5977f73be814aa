"""Which tick to draw: the present near our own rail, and a little before it near another's.

What another player did reaches us late. Drawn at the present, a shape that flies toward them would
pass their piece before we knew that they stopped it. So it flies slightly slower, gets there at a
tick that we have heard, and makes the time up on its way back.
"""

from collections.abc import Collection

from lanparty.games.interface import Approach
from lanparty.netcode.history import Feed
from lanparty.netcode.timeline import REWIND_TICKS

MAX_LAG = 70.0  # all in ticks; this is the rewind and a slow trip
MAX_USUAL = 30.0
MARGIN = 2.5
CAUGHT_UP_BY = (10.0, 2.0)
"""How long before our own save the shape is on time again: if it can be, and at the latest."""
SMOOTH_OVER = 8.0
SPARE_SHARE = 0.3  # of a flight, that can be made up on it unseen
SPEED_UP, SPEED_UP_HURRIED, SPEED_UP_MOST = 1.12, 1.4, 1.6  # times the true speed
MAX_LANES = 32


class Pacing:
    """Each shape that a game paces by its key has a lane with its own lag. All else has None's."""

    def __init__(self) -> None:
        self.lags: dict[str | None, float] = {None: 0.0}
        self._delays: dict[int, float] = {}
        self._usual: dict[int, float] = {}

    def usual_delay(self, seat: int, delay: float, ticks: float) -> float:
        """Tracks the delay that nine frames in ten stay under."""
        usual = self._usual.get(seat, delay)
        usual += ticks * (0.09 if delay > usual else -0.01)
        self._usual[seat] = usual = min(max(usual, 0.0), MAX_USUAL)
        return usual

    def measure(self, feed: Feed, seats: int, present: float, ticks: float) -> None:
        """Once a frame, which has moved on by `ticks` to `present`."""
        for seat in range(seats):
            # A player who has been silent for the whole rewind isn't worth waiting for.
            heard = feed.heard(seat) if feed.tick - feed.heard(seat) < REWIND_TICKS else feed.tick
            self._delays[seat] = present - heard
            self.usual_delay(seat, self._delays[seat], ticks)

    def open_lane(self, key: str | None) -> None:
        if key not in self.lags:
            if len(self.lags) > MAX_LANES:
                del self.lags[list(self.lags)[1]]
            self.lags[key] = self.lags[None]

    def advance(
        self,
        key: str | None,
        ticks: float,
        coming: Approach | None,
        then: Approach | None,
        own_seats: Collection[int],
    ) -> None:
        """`coming` is as the lane's last frame showed it, and `then` follows that."""
        lag, least = self.lags[key], 0.0
        if coming is None or coming.seat not in self._delays:
            wanted = 0.0 if own_seats else max(self._usual.values(), default=0)
            rate = min(max(1 + (lag - wanted) / 20, 0.8), SPEED_UP_MOST)
        elif coming.seat in own_seats:
            # A save must be seen at the tick at which it counts, however fast that makes it fly.
            left = coming.ticks - lag
            wished, needed = (1 + lag / max(left - by, ticks, 1) for by in CAUGHT_UP_BY)
            rate = max(min(wished, SPEED_UP_MOST), needed)
        else:
            delay = self._delays[coming.seat]
            wanted, fastest = max(delay, self._usual[coming.seat]) + MARGIN, SPEED_UP
            if then and then.seat in own_seats:
                # A neighbour's shot leaves little way to make time up, so we keep less in hand.
                wanted = min(wanted, max(delay + 1, then.ticks * SPARE_SHARE))
                fastest = SPEED_UP_HURRIED
            short = wanted - lag
            rate = min(1 - short / (max(coming.ticks, ticks, SMOOTH_OVER) + max(short, 0)), fastest)
            # In a stall it creeps up to the rail, and gets there only when we know more.
            least = min(delay, lag + ticks - coming.ticks / 2)
        self.lags[key] = min(max(lag + (1 - rate) * ticks, least, 0.0), MAX_LAG)
