"""One match on the host: late inputs rewind it, bots play in it, and snapshots come out."""

from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace

from lanparty.games import GAMES
from lanparty.games.interface import (
    BOT_EVERY_TICKS,
    PAUSED,
    TICKS_PER_S,
    Game,
    Input,
    Skill,
    State,
)
from lanparty.netcode.timeline import REWIND_TICKS, Timeline
from lanparty.protocol.messages import Move, Offer, RoomState, Settled, Snapshot, Steer
from lanparty.protocol.phases import Countdown, Lobby, Running
from lanparty.room.state import STAND_IN

SETTLED_EVERY_TICKS = 30
WATCHER_EVERY_TICKS = 6
TOUCH_GAME_EVERY_TICKS = 4
MAX_QUEUED_PRESSES = 30
RESUME_S = 3.0
ASLEEP_AFTER_TICKS = TICKS_PER_S


def tick_at(now: float) -> int:
    return int(now * TICKS_PER_S)


def can_grow(value: object) -> bool:
    """Whether no count in it is near the bound at which peers would refuse it."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    if isinstance(value, tuple):
        return all(map(can_grow, value))
    return not isinstance(value, int) or value < 2**31


@dataclass
class _Stream:
    """The snapshots that one audience shares."""

    every_ticks: int
    sent_tick: int = 0
    settled_sent_tick: int = 0
    settled_sent: State | None = None
    moves: list[Move] = field(default_factory=list)


class Match:
    def __init__(self, game: Game[Any], match_id: int, state: State, tick: int) -> None:
        self.game, self.id = game, match_id
        self.bots: dict[int, Skill] = {}
        self.cuts = 0
        """Goes up whenever peers need the timeline anew."""
        self._seats: dict[int, int] = {}  # of those who steer, by member id
        self._takes_offers = False
        self.cut(state, tick)

    @classmethod
    def _begin(cls, room: RoomState, wait_s: float, tick: int, state: State | None) -> "Match":
        game = GAMES[room.game]
        state = state or game.start(room.options, tuple(sorted(room.seated())) or (0,), room.match)
        return cls(game, room.match, replace(state, wait=round(wait_s * TICKS_PER_S)), tick)

    @classmethod
    def inherit(cls, room: RoomState, settled: State | None) -> "Match | None":
        """The match that another host left, if any."""
        if not isinstance(room.stage, Running):
            return None
        match = cls._begin(room, RESUME_S, 0, settled)
        match._takes_offers = True
        return match

    @classmethod
    def for_room(cls, room: RoomState, match: "Match | None", tick: int) -> "Match | None":
        """The match that the room's state calls for: that one brought into line, or a new one."""
        if isinstance(room.stage, Countdown) and (match is None or match.id != room.match):
            match = cls._begin(room, room.stage.seconds, tick, None)
        if match and isinstance(room.stage, Running):
            match._follow(room, tick)
        return None if isinstance(room.stage, Lobby) else match

    def _follow(self, room: RoomState, tick: int) -> None:
        seats = {}
        for seat, member in room.seated().items():
            if member.bot or member.away:
                self.give_seat(seat, member.bot or STAND_IN)
                continue
            seats[member.id] = seat
            if self._seats.get(member.id) != seat:
                self.give_seat(seat, None)
        self._seats = seats
        if room.paused and self.starts_at is not None:
            self.pause(tick)
        elif not room.paused and self.starts_at is None:
            self.resume(tick)

    def consider(self, offer: Offer, tick: int) -> bool:
        """Until play resumes, the newest state that any rejoiner was shown wins."""
        if not self._takes_offers or offer.match != self.id:
            return False
        try:
            offered, ours = (
                msgspec.json.decode(offer.state, type=self.game.state_type),
                self.settled,
            )
        except ValueError:
            return False
        sound = can_grow(replace(offered, rng=0)) and max(map(abs, offered.scores)) < 10**5
        if not (sound and offered.age > ours.age and len(offered.scores) == len(ours.scores)):
            return False
        self.cut(replace(offered, wait=ours.wait), tick)
        return True

    def cut(self, state: State, tick: int) -> None:
        """Starts the timeline anew from that state."""
        self.cuts += 1
        self.tick = tick
        self.starts_at = None if state.wait == PAUSED else tick + state.wait
        self._timeline = Timeline(self.game, tick, state)
        self._stamps: dict[int, int] = {}
        self._waits_for: set[int] = set()
        self._points: dict[int, tuple[float, float]] = {}
        self._has_news = False
        self._streams = {
            True: _Stream(1 if self.game.steered else TOUCH_GAME_EVERY_TICKS),
            False: _Stream(WATCHER_EVERY_TICKS),
        }

    def pause(self, tick: int) -> None:
        self.cut(replace(self.settled, wait=PAUSED), tick)

    def resume(self, tick: int) -> None:
        self.cut(replace(self.settled, wait=round(RESUME_S * TICKS_PER_S)), tick)

    @property
    def has_begun(self) -> bool:
        return self.starts_at is not None and self.tick >= self.starts_at

    @property
    def settled(self) -> State:
        return self._timeline.state_at(self._timeline.base)

    @property
    def due_tick(self) -> int:
        """The clock's tick from which `advance` has work to do.

        A player's move need not wait for the next tick: that tick runs early, and carries it.
        """
        return self.tick if self._has_news else self.tick + 1

    def give_seat(self, seat: int, bot: Skill | None) -> None:
        """Gives the seat to a bot, or to a player who has yet to be heard from."""
        self._waits_for.discard(seat)
        if self.bots.pop(seat, None):
            # Moves that the bot made must not come after the player's first.
            self._stamps[seat] = max(self._stamps.get(seat, 0), self.tick)
        if bot:
            self.bots[seat] = bot

    def steer(self, member_id: int, steer: Steer, clock_tick: int) -> None:
        seat = self._seats.get(member_id)
        if seat is None or seat >= len(self.settled.scores):
            return
        latest = clock_tick + 1
        earliest = max(self._timeline.base + 1, latest - REWIND_TICKS, self._stamps.get(seat, 0))
        if steer.tick is None:
            self._waits_for.discard(seat)  # it will never ask for a rewind
            tick = max(earliest, latest)
        else:
            self._waits_for.add(seat)
            tick = max(earliest, min(steer.tick, latest))
        x, y = (round(min(max(value, -1e4), 1e4), 2) for value in (steer.x, steer.y))
        self._has_news |= self.game.steered and self._points.get(seat) != (x, y)
        self._stamps[seat] = self._record(tick, seat, Input(x, y, steer.press))

    def _record(self, tick: int, seat: int, point: Input) -> int:
        if not point.press and (
            not self.game.steered or self._points.get(seat) == (point.x, point.y)
        ):
            return tick
        # Nothing may overwrite a press.
        while (earlier := self._timeline.input_at(tick, seat)) and earlier.press:
            if tick > self.tick + MAX_QUEUED_PRESSES:
                return tick
            tick += 1
        self._timeline.put(tick, seat, point)
        self._points[seat] = (point.x, point.y)
        move = Move(tick, seat, point.x, point.y, point.press)
        for stream in self._streams.values():
            stream.moves.append(move)
        return tick

    def advance(self, clock_tick: int) -> None:
        if clock_tick - self.tick > ASLEEP_AFTER_TICKS:
            # This machine stood still. Nobody should come back to points that they never saw.
            (self.pause if self.starts_at is None else self.resume)(clock_tick)
        timeline = self._timeline
        if clock_tick >= self.due_tick:
            clock_tick, self._has_news = max(clock_tick, self.tick + 1), False
        for tick in range(self.tick + 1, clock_tick + 1):
            if self.bots and tick % BOT_EVERY_TICKS == 0:
                state = timeline.state_at(tick - 1)
                for seat, skill in self.bots.items():
                    if point := self.game.bot(state, seat, skill):
                        self._record(tick, seat, point)
            self.tick = tick
        self._takes_offers &= not self.has_begun
        heard = min((self._stamps[seat] for seat in self._waits_for), default=self.tick)
        timeline.settle(min(self.tick, max(heard, self.tick - REWIND_TICKS)))

    def next_snapshot(self, to_players: bool, final: bool = False) -> Snapshot[State] | None:
        """What is new for the players or for the watchers, if they are due any."""
        stream, settled = self._streams[to_players], self.settled
        sent = stream.settled_sent
        eventful = sent is None or (settled.scores, settled.cues) != (sent.scores, sent.cues)
        waited = self.tick - stream.sent_tick
        urgent = to_players and waited > 0 and (eventful or bool(stream.moves))
        if not (final or urgent or waited >= stream.every_ticks):
            return None
        with_settled = (
            final or eventful or self.tick - stream.settled_sent_tick >= SETTLED_EVERY_TICKS
        )
        if with_settled:
            stream.settled_sent, stream.settled_sent_tick = settled, self.tick
        moves, stream.moves, stream.sent_tick = stream.moves, [], self.tick
        return self._snapshot(tuple(moves[-2048:]), with_settled, fresh=False)

    def fresh_snapshot(self) -> Snapshot[State]:
        """One that needs none before it."""
        moves = tuple(
            Move(tick, seat, point.x, point.y, point.press)
            for tick, seat, point in self._timeline.inputs()
        )
        return self._snapshot(moves, with_settled=True, fresh=True)

    def _snapshot(
        self, moves: tuple[Move, ...], with_settled: bool, fresh: bool
    ) -> Snapshot[State]:
        lags: tuple[int, ...] = ()
        if self.game.steered and self._waits_for:
            lags = tuple(
                max(0, self.tick - self._stamps[seat]) if seat in self._waits_for else 0
                for seat in range(self.game.seats)
            )
        settled = Settled(self._timeline.base, self.settled) if with_settled else None
        return Snapshot(self.tick, self._timeline.state_at(self.tick), settled, moves, lags, fresh)
