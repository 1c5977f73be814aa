"""Which tick to draw: the present near our own paddle, and a little before it near another's.

What another player did reaches us late. Drawn at the present, the ball would pass their paddle
before we knew that they saved it. So it flies slightly slower toward them, meets their paddle at
a tick that we have heard, and makes the time up on its way back.
"""

from collections.abc import Collection

from lanparty.games.interface import Approach
from lanparty.netcode.history import Feed
from lanparty.netcode.timeline import REWIND_TICKS

MAX_LAG = 70.0  # all in ticks; this is the rewind and a slow trip
MAX_USUAL = 30.0
MARGIN = 2.5
CAUGHT_UP_BY = (10.0, 2.0)
"""How long before our own save the ball is on time again: if it can be, and at the latest."""
SMOOTH_OVER = 8.0
SPARE_SHARE = 0.3  # of a flight, that can be made up on it unseen
EASY, HURRIED, BRISK = 1.12, 1.4, 1.6  # times the true speed


class Pacing:
    def __init__(self) -> None:
        self.lag = 0.0
        self._usual: dict[int, float] = {}

    def usual_delay(self, seat: int, delay: float, ticks: float) -> float:
        """Tracks the delay that nine frames in ten stay under."""
        usual = self._usual.get(seat, delay)
        usual += ticks * (0.09 if delay > usual else -0.01)
        self._usual[seat] = usual = min(max(usual, 0.0), MAX_USUAL)
        return usual

    def advance(
        self,
        feed: Feed,
        present: float,
        ticks: float,
        coming: Approach | None,
        then: Approach | None,
        own_seats: Collection[int],
    ) -> None:
        """Moves on by `ticks`, to `present`. `coming` is the last frame's; `then` follows it."""
        delays = {}
        for seat in range(len(feed.settled.scores)):
            # A player who has been silent for the whole rewind isn't worth waiting for.
            heard = feed.heard(seat) if feed.tick - feed.heard(seat) < REWIND_TICKS else feed.tick
            delays[seat] = present - heard
            self.usual_delay(seat, delays[seat], ticks)

        least = 0.0
        if coming is None:
            wanted = 0.0 if own_seats else max(self._usual.values())
            rate = min(max(1 + (self.lag - wanted) / 20, 0.8), BRISK)
        elif coming.seat in own_seats:
            # A save must be seen at the tick at which it counts, however fast that makes the ball.
            left = coming.ticks - self.lag
            gladly, needed = (1 + self.lag / max(left - by, ticks, 1) for by in CAUGHT_UP_BY)
            rate = max(min(gladly, BRISK), needed)
        else:
            delay = delays[coming.seat]
            wanted, fastest = max(delay, self._usual[coming.seat]) + MARGIN, EASY
            if then and then.seat in own_seats:
                # A neighbour's shot leaves little way to make time up, so we keep less in hand.
                wanted, fastest = min(wanted, max(delay + 1, then.ticks * SPARE_SHARE)), HURRIED
            short = wanted - self.lag
            rate = min(1 - short / (max(coming.ticks, ticks, SMOOTH_OVER) + max(short, 0)), fastest)
            # In a stall the ball creeps up to the paddle, and gets there only when we know more.
            least = min(delay, self.lag + ticks - coming.ticks / 2)
        self.lag = min(max(self.lag + (1 - rate) * ticks, least, 0.0), MAX_LAG)
