"""All that a peer knows of the running match, as one immutable value for the drawing thread."""

from msgspec import Struct
from msgspec.structs import replace

from lanparty.games.interface import State
from lanparty.netcode.clock_sync import Reading
from lanparty.protocol.messages import Move, Settled, Snapshot

KEEP_TICKS = 120
MAX_KEYFRAMES = 160
MAX_MOVES = 2048


class Feed(Struct, frozen=True):
    game: str
    match: int
    connection: int
    """Ticks of different connections may be on different clocks."""
    predictable: bool
    """False on an original server, whose rules we can't replay."""
    clock: Reading
    tick: int
    keyframes: tuple[Settled[State], ...]
    """The recent settled states, oldest first. Never empty."""
    moves: tuple[Move, ...] = ()
    lags: tuple[int, ...] = ()
    snapshots: int = 0

    @property
    def settled(self) -> State:
        return self.keyframes[-1].state

    def heard(self, seat: int) -> int:
        """The tick up to which we have that seat's inputs."""
        return self.tick - (self.lags[seat] if seat < len(self.lags) else 0)

    def moves_since(self, earlier: "Feed") -> tuple[Move, ...] | None:
        """None if this feed doesn't simply go on from that one."""
        if not earlier.moves:
            return self.moves
        for index in range(len(self.moves), 0, -1):
            if self.moves[index - 1] is earlier.moves[-1]:
                return self.moves[index:]
        return None

    def after(self, snapshot: Snapshot[State], clock: Reading) -> "Feed":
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
            snapshots=self.snapshots + 1,
        )
