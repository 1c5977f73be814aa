"""Turns a feed and the players' input into a frame to draw, and stamps that input for the host."""

import math
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from lanparty.games import GAMES
from lanparty.games.interface import PAUSED, TICKS_PER_S, Approach, Game, Input, State
from lanparty.games.scene import INSTANT_CUES, Cue, Scene, Shape
from lanparty.netcode.history import Feed
from lanparty.netcode.pacing import Pacing
from lanparty.netcode.timeline import Timeline
from lanparty.protocol.messages import Move, Settled, Steer

MAX_AHEAD_TICKS = 120
"""How far past the last snapshot we dare to guess."""
MAX_REPLAY_TICKS = 260
MAX_FRAME_TICKS = 18
"""After a longer gap between frames, the input no longer answers the last one."""
LOOK_AHEAD_TICKS = 40
CLOCK_SLEW = 0.05
CLOCK_JUMP_S = 0.1
BLEND_S = {"ball": 0.06, "paddle": 0.025}
REMEMBERED_CUES = 256


class Frame(Struct, frozen=True):
    scene: Scene
    """Its cues are those that are new in this frame."""
    scores: tuple[int, ...]
    """Settled, so never taken back."""
    state: State
    """At the present."""
    tick: float
    lag: float
    """By how many ticks all but our own paddles are drawn before `tick`."""


class _Trace:
    """The match's states as best known now: from the settled ones, replayed with every input."""

    def __init__(self, feed: Feed) -> None:
        self._feed, self._game = feed, GAMES[feed.game]
        self._ticks = [keyframe.tick for keyframe in feed.keyframes]
        self._own_moves: deque[Move] = deque(maxlen=4 * MAX_REPLAY_TICKS)
        self._timelines: dict[int, Timeline] = {}  # by keyframe's tick, kept from frame to frame
        self._used: set[int] = set()
        self._scenes: dict[int, Scene] = {}

    def update(self, feed: Feed) -> None:
        """Takes in the news, so that only the ticks after it are replayed."""
        before, self._feed = self._feed, feed
        self._ticks = [keyframe.tick for keyframe in feed.keyframes]
        news = feed.moves_since(before)
        kept = () if news is None else self._used
        self._timelines = {tick: self._timelines[tick] for tick in kept}
        self._used, self._scenes = set(), {}
        for timeline in self._timelines.values():
            self._put(timeline, news or ())
        while self._own_moves and self._own_moves[0].tick <= self._ticks[0]:
            self._own_moves.popleft()

    def add_own(self, move: Move) -> None:
        self._own_moves.append(move)
        for timeline in self._timelines.values():
            self._put(timeline, (move,))

    def _put(self, timeline: Timeline, moves: Iterable[Move]) -> None:
        seats = len(timeline.state_at(timeline.base).scores)
        for move in moves:
            if move.tick > timeline.base and move.seat < seats:
                timeline.put(move.tick, move.seat, Input(move.x, move.y, move.press))

    def _index(self, tick: float) -> int:
        return max(0, bisect_right(self._ticks, tick) - 1)

    def settled_at(self, tick: float) -> Settled[State]:
        return self._feed.keyframes[self._index(tick)]

    def state_at(self, tick: int) -> State:
        base = self.settled_at(tick)
        if not self._feed.predictable:
            return base.state
        timeline = self._timelines.get(base.tick)
        if timeline is None or timeline.state_at(base.tick) is not base.state:
            timeline = self._timelines[base.tick] = Timeline(self._game, base.tick, base.state)
            self._put(timeline, (*self._own_moves, *self._feed.moves))
        self._used.add(base.tick)
        return timeline.state_at(min(tick, base.tick + MAX_REPLAY_TICKS))

    def scene_at(self, tick: int) -> Scene:
        if tick not in self._scenes:
            self._scenes[tick] = self._game.scene(self.state_at(tick))
        return self._scenes[tick]

    def shapes_at(self, tick: float) -> tuple[Shape, ...]:
        before = math.floor(tick)
        after = before + 1
        if not self._feed.predictable:
            index = self._index(tick)
            before, after = self._ticks[index], self._ticks[min(index + 1, len(self._ticks) - 1)]
        share = min(max((tick - before) / max(after - before, 1), 0.0), 1.0)
        later = {shape.key: shape for shape in self.scene_at(after).shapes if shape.key}
        return tuple(
            shape.toward(later[shape.key], share) if shape.key in later else shape
            for shape in self.scene_at(before).shapes
        )


def _own_paddles(
    game: Game[Any], state: State, points: Mapping[int, Input], share: float
) -> dict[str | None, Shape]:
    """At the pointers, even between two ticks, or on their way there if they have a top speed."""
    states = [replace(state, wait=PAUSED)]
    for _ in range(2):
        states.append(game.step(states[-1], points))
    now, soon, later = (
        [s for s in game.scene(each).shapes if s.role == "paddle" and s.paint in points]
        for each in states
    )
    return {
        start.key: end if end == after else start.toward(end, share)
        for start, end, after in zip(now, soon, later, strict=False)
    }


class Predictor:
    """One for each screen. It belongs to the thread that draws."""

    def __init__(self, send: Callable[[int, Steer], None]) -> None:
        """`send` takes a seat and its input."""
        self.corrections = 0
        self._send = send
        self._match: tuple[str, int] | None = None
        self._connection: int | None = None
        self._played: dict[tuple[str, int], None] = {}
        self._trace: _Trace | None = None
        self._reset(0.0, 0.0)

    def _reset(self, offset_s: float, now: float) -> None:
        self._offset_s, self._now = offset_s, now
        self._pacing = Pacing()
        self._stamps: dict[int, int] = {}
        self._pressed_tick = 0
        self._settled_tick = 0
        self._drawn_tick: float | None = None
        self._true_shapes: dict[str, Shape] = {}
        self._errors: dict[str, tuple[float, float]] = {}
        self._cued: State | None = None

    def _follow(self, feed: Feed, now: float) -> _Trace:
        match = (feed.game, feed.match)
        if self._trace is None or (match, feed.connection) != (self._match, self._connection):
            if match != self._match:
                self._played.clear()
                self._fresh(GAMES[feed.game].scene(feed.settled).cues)  # those were before our time
            self._match, self._connection = match, feed.connection
            self._trace = _Trace(feed)
            self._reset(feed.clock.offset_s, now)
        return self._trace

    def press(self, feed: Feed, now: float, seat: int, point: Input) -> None:
        """A press counts at its own moment and point, not at the next frame's."""
        trace = self._follow(feed, now)
        self._pressed_tick = math.floor((now + self._offset_s) * TICKS_PER_S) + 1
        tick = max(self._pressed_tick, self._stamps.get(seat, 0) + 1)
        self._steer(trace, seat, replace(point, press=True), tick)

    def _steer(self, trace: _Trace, seat: int, point: Input, tick: int) -> None:
        x, y = round(point.x, 2), round(point.y, 2)
        self._stamps[seat] = tick
        self._send(seat, Steer(x, y, point.press, tick))
        trace.add_own(Move(tick, seat, x, y, point.press))

    def frame(self, feed: Feed, now: float, points: Mapping[int, Input]) -> Frame:
        """`points` has the pointer of each seat that is played on this screen."""
        trace, game = self._follow(feed, now), GAMES[feed.game]
        elapsed_s, self._now = min(max(now - self._now, 0.0), 1.0), now
        ticks = elapsed_s * TICKS_PER_S
        drift_s = feed.clock.offset_s - self._offset_s
        most_s = abs(drift_s) if abs(drift_s) > CLOCK_JUMP_S else CLOCK_SLEW * elapsed_s
        self._offset_s += min(max(drift_s, -most_s), most_s)
        clock = (now + self._offset_s) * TICKS_PER_S

        points = {seat: at for seat, at in points.items() if seat < len(feed.settled.scores)}
        # The input answers the last frame, so it counts from the first tick after that one.
        answered = math.floor(clock - min(ticks, MAX_FRAME_TICKS)) + 1
        for seat, point in points.items():
            tick = max(self._stamps.get(seat, 0) + 1, answered if game.steered else int(clock))
            if tick <= clock:
                self._steer(trace, seat, point, tick)
        trace.update(feed)

        if not game.steered and self._pressed_tick <= clock + 1:
            clock = max(clock, self._pressed_tick)  # what was touched is gone in the next frame
        present = min(max(clock, feed.keyframes[0].tick), feed.tick + MAX_AHEAD_TICKS)
        state = trace.state_at(math.floor(present))
        if game.steered:
            self._pace(feed, trace, present, ticks, points)
        drawn = present - self._pacing.lag

        coming = game.approach(state)
        if coming and coming.seat in points and not coming.ticks and not self._pacing.lag:
            # A ball on our own paddle moves with it, and that is no error to blend away.
            self._true_shapes = {k: s for k, s in self._true_shapes.items() if s.role != "ball"}
        own = _own_paddles(game, state, points, present % 1) if game.steered and points else {}
        shapes = tuple(own.get(s.key, s) for s in self._blend(trace, drawn, elapsed_s))

        # The clock may be set back, but the score may not.
        keyframe = trace.settled_at(max(drawn, self._settled_tick))
        self._settled_tick, settled = keyframe.tick, keyframe.state
        shown, at_drawn = trace.scene_at(math.floor(drawn)), trace.state_at(math.floor(drawn))
        cues = [cue for cue in shown.cues if cue.kind in INSTANT_CUES and cue.seat in points]
        if at_drawn.scores != settled.scores:
            shown = game.scene(replace(at_drawn, scores=settled.scores))
        if settled is not self._cued:
            self._cued = settled
            cues += game.scene(settled).cues
        scene = Scene(shapes, shown.texts, self._fresh(cues), shown.facts)
        return Frame(scene, settled.scores, state, present, self._pacing.lag)

    def _pace(
        self, feed: Feed, trace: _Trace, present: float, ticks: float, points: Mapping[int, Input]
    ) -> None:
        pacing = self._pacing
        if not feed.predictable:
            wanted = pacing.usual_delay(0, present - feed.tick, ticks) + 0.5
            pacing.lag += min(max(wanted - pacing.lag, -0.1 * ticks), 0.5 * ticks)
            return
        last = present - ticks - pacing.lag
        approach = GAMES[feed.game].approach
        coming, then = approach(trace.state_at(math.floor(last))), None
        if coming:
            coming = Approach(coming.seat, max(0.0, coming.ticks - last % 1))
            if points and coming.seat not in points and coming.ticks < LOOK_AHEAD_TICKS:
                then = approach(trace.state_at(math.ceil(last + coming.ticks) + 1))
        pacing.advance(feed, present, ticks, coming, then, points.keys())

    def _blend(self, trace: _Trace, drawn: float, elapsed_s: float) -> list[Shape]:
        """Where news has moved what the last frame showed, the difference fades away."""
        errors = {}
        if self._drawn_tick is not None and abs(drawn - self._drawn_tick) < 30:
            for now in trace.shapes_at(self._drawn_tick):
                then = self._true_shapes.get(now.key or "")
                if then and now.key and now.role in BLEND_S:
                    dx, dy = then.x - now.x, then.y - now.y
                    self.corrections += now.role == "ball" and math.hypot(dx, dy) > 0.5
                    x, y = self._errors.get(now.key, (0.0, 0.0))
                    x, y = x + dx, y + dy
                    fade = 1 - math.exp(-elapsed_s / BLEND_S[now.role or ""])
                    if now.role == "ball" and (size := math.hypot(x, y)) > now.width / 2:
                        # Never faster than the eye takes for flight: half a ball in 1/50 s.
                        fade = min(fade, 25 * now.width * elapsed_s / size)
                    errors[now.key] = (x * (1 - fade), y * (1 - fade))
        shapes = trace.shapes_at(drawn)
        self._drawn_tick, self._errors = drawn, errors
        self._true_shapes = {shape.key: shape for shape in shapes if shape.key}
        return [
            replace(s, x=s.x + errors[s.key][0], y=s.y + errors[s.key][1]) if s.key in errors else s
            for s in shapes
        ]

    def _fresh(self, cues: Iterable[Cue]) -> tuple[Cue, ...]:
        fresh = []
        for cue in cues:
            key = (cue.kind, cue.serial)
            if self._played.pop(key, True):
                fresh.append(cue)
            self._played[key] = None
        while len(self._played) > REMEMBERED_CUES:
            del self._played[next(iter(self._played))]
        return tuple(fresh)
