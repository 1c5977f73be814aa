"""All that a peer knows of the running match, as one immutable value for the drawing thread."""

from msgspec import Struct
from msgspec.structs import replace

from lanparty.games.interface import About, Arena, State
from lanparty.netcode.clock_sync import Reading
from lanparty.protocol.snapshots import MAX_MOVES, Forecast, Move, Settled, Snapshot

KEEP_TICKS = 120
MAX_KEYFRAMES = 160
MAX_FORECASTS = 48


class Feed(Struct, frozen=True, kw_only=True):
    game: str
    match: int
    connection: int
    """Ticks of different connections may be on different clocks."""
    clock: Reading
    tick: int
    lags: tuple[int, ...] = ()
    snapshots: int = 0

    def heard(self, seat: int) -> int:
        """The tick up to which we have that seat's inputs."""
        return self.tick - (self.lags[seat] if seat < len(self.lags) else 0)


class StateFeed(Feed, frozen=True, kw_only=True):
    """For a peer that has the game's rules."""

    predictable: bool
    """False on an original server, whose rules we can't replay."""
    keyframes: tuple[Settled[State], ...]
    """The recent settled states, oldest first. Never empty."""
    moves: tuple[Move, ...] = ()
    pointers: tuple[tuple[int, float, float], ...] = ()

    @property
    def settled(self) -> State:
        return self.keyframes[-1].state

    def moves_since(self, earlier: "StateFeed") -> tuple[Move, ...] | None:
        """None if this feed doesn't simply go on from that one."""
        if not earlier.moves:
            return self.moves
        for index in range(len(self.moves), 0, -1):
            if self.moves[index - 1] is earlier.moves[-1]:
                return self.moves[index:]
        return None

    def after(self, snapshot: Snapshot[State], clock: Reading) -> "StateFeed":
        keyframes, moves = self.keyframes, self.moves + snapshot.moves
        if settled := snapshot.settled:
            older = () if snapshot.fresh else (k for k in keyframes if k.tick < settled.tick)
            keyframes = (*older, settled)[-MAX_KEYFRAMES:]
            while len(keyframes) > 1 and keyframes[1].tick < snapshot.tick - KEEP_TICKS:
                keyframes = keyframes[1:]
            moves = snapshot.moves if snapshot.fresh else moves
            moves = tuple(move for move in moves if move.tick > keyframes[0].tick)
        return replace(
            self,
            clock=clock,
            tick=snapshot.tick,
            keyframes=keyframes,
            moves=moves[-MAX_MOVES:],
            lags=snapshot.lags,
            pointers=snapshot.pointers,
            snapshots=self.snapshots + 1,
        )


class SceneFeed(Feed, frozen=True, kw_only=True):
    """For a peer that lacks them."""

    about: About
    arena: Arena
    forecasts: tuple[Forecast, ...] = ()
    """The recent ones, oldest first."""

    def after(self, forecast: Forecast, clock: Reading) -> "SceneFeed":
        return replace(
            self,
            clock=clock,
            tick=forecast.tick,
            arena=forecast.arena or self.arena,
            forecasts=(*(() if forecast.arena else self.forecasts), forecast)[-MAX_FORECASTS:],
            lags=forecast.lags,
            snapshots=self.snapshots + 1,
        )
