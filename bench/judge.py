"""Judges the frames that a screen drew against the match as the host settled it."""

import math
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from bench.report import Row, share
from lanparty.games import GAMES
from lanparty.games.controls import Input
from lanparty.games.interface import TICKS_PER_S
from lanparty.games.paddles import ball_key
from lanparty.games.scene import Shape
from lanparty.netcode.history import StateFeed
from lanparty.netcode.playhead import Frame
from lanparty.netcode.timeline import Timeline

STILL_UNITS = 0.5  # in a sixtieth of a second
VERDICT_TICKS = 50  # by when the slowest ball is out, and the fastest hasn't crossed the field


class Drawn(NamedTuple):
    at: float
    tick: float
    ball: Shape | None
    others: tuple[Shape, ...]  # the other players' paddles

    @classmethod
    def of(cls, at: float, tick: float, shapes: Sequence[Shape], own: Collection[int]) -> "Drawn":
        ball = next((shape for shape in shapes if shape.role == "ball"), None)
        others = tuple(s for s in shapes if s.role == "paddle" and s.paint not in own)
        return cls(at, tick, ball, others)


class Truth:
    """Every settled state of one match, replayed from the keyframes and the host's moves."""

    def __init__(self, feed: StateFeed) -> None:
        self._keyframe = feed.keyframes[-1]
        self.first = self.last = self._keyframe.tick
        self.states: dict[int, Any] = {self.last: feed.settled}

    def follow(self, feed: StateFeed) -> None:
        for keyframe in feed.keyframes:
            if keyframe.tick <= self.last:
                continue
            timeline = Timeline(GAMES[feed.game], self._keyframe)
            for move in feed.moves:
                if self.last < move.tick <= keyframe.tick:
                    timeline.put(move.tick, move.seat, Input(move.x, move.y, move.press))
            for tick in range(self.last + 1, keyframe.tick):
                self.states[tick] = timeline.state_at(tick)
            self._keyframe, self.last = keyframe, keyframe.tick
            self.states[self.last] = keyframe.state

    def ball(self, tick: float) -> complex:
        before, after = (self.states[math.floor(tick) + n].ball for n in (0, 1))
        start = complex(before.x, before.y)
        return start + (complex(after.x, after.y) - start) * (tick % 1)

    def saved(self, seat: int, tick: int) -> bool | None:
        """Whether the Pong ball that was near that seat at that tick came back. None if unknown."""
        if tick not in self.states or tick + VERDICT_TICKS > self.last:
            return None
        return bool(self.states[tick + VERDICT_TICKS].scores == self.states[tick].scores) and (
            self.states[tick + VERDICT_TICKS].ball.vx * (-1 if seat else 1) > 0
        )


def _place(point: complex, paddle: Shape, field: float) -> tuple[float, float]:
    """How far behind the paddle's middle that point is, and how far along it."""
    dx, dy = point.real - paddle.x, point.imag - paddle.y
    if paddle.height > paddle.width:
        return dx * math.copysign(1, paddle.x - field / 2), dy
    return dy * math.copysign(1, paddle.y - field / 2), dx


def passes_through(before: Shape, ball: Shape, paddle: Shape, field: float) -> bool:
    """Whether the ball overlaps the paddle behind its middle, or crossed it since `before`."""
    was_behind, was_along = _place(complex(before.x, before.y), paddle, field)
    behind, along = _place(complex(ball.x, ball.y), paddle, field)
    thickness, length = sorted((paddle.width, paddle.height))
    gap = math.hypot(max(0, behind - thickness / 2), max(0, abs(along) - length / 2))
    if behind > 0 and gap < ball.width / 2:
        return True
    if (was_behind > 0) == (behind > 0):
        return False
    crossing = was_along + (along - was_along) * was_behind / (was_behind - behind)
    return abs(crossing) < (length + ball.width) / 2


class Judge:
    """Counts `frames` in which the ball truly flew, and of them those that were `still`, `slow`,
    `jumped` or went `through` a paddle."""

    def __init__(self, feed: StateFeed, counts: Counter[str]) -> None:
        self.truth, self.counts = Truth(feed), counts
        self.speeds: list[float] = []
        """In each frame with no bounce, the drawn ball's speed as a share of the true one."""
        self._field = GAMES[feed.game].arena(feed.settled).width
        self._waiting: deque[Drawn] = deque()

    def see(self, feed: StateFeed, now: float, frame: Frame, own_seats: Collection[int]) -> None:
        self._waiting.append(Drawn.of(now, frame.tick - frame.lag, frame.scene.shapes, own_seats))
        self.truth.follow(feed)
        self._judge_settled(self._waiting)

    def see_all(self, recording: Iterable[Drawn]) -> None:
        """One screen's frames, after `truth` has followed their match."""
        self._judge_settled(deque(recording))

    def _judge_settled(self, waiting: deque[Drawn]) -> None:
        while len(waiting) > 1:
            before, after = waiting[0], waiting[1]
            due = before.tick + (after.at - before.at) * TICKS_PER_S
            if max(due, before.tick, after.tick) + 1 >= self.truth.last:
                return
            waiting.popleft()
            if min(before.tick, after.tick) >= self.truth.first:
                self._judge(before, after, due)

    def _judge(self, before: Drawn, after: Drawn, due: float) -> None:
        """`due` is the tick that would follow `before` if time ran evenly."""
        ticks = (before.tick, due, after.tick)
        first, last = math.floor(min(ticks)), math.floor(max(ticks)) + 1
        start, end = self.truth.states[first], self.truth.states[last]
        key = ball_key(start)
        if not start.ball.speed or start.wait or end.wait or ball_key(end) != key:
            return
        if end.age - start.age < last - first:
            return  # the match was over
        counts = self.counts
        counts["frames"] += 1
        if not (before.ball and after.ball and before.ball.key == after.ball.key == key):
            counts["jumped"] += 1  # the screen showed a point that wasn't one
            counts["still or jumped"] += 1
            return
        drawn, true = complex(after.ball.x, after.ball.y), self.truth.ball(after.tick)
        step = drawn - complex(before.ball.x, before.ball.y)
        true_step = self.truth.ball(due) - self.truth.ball(before.tick)
        still = abs(step) < STILL_UNITS * 60 * (after.at - before.at) <= abs(true_step)
        counts["slow"] += abs(step) < abs(true_step) / 2
        jumped = max(abs(step - true_step), abs(drawn - true)) > after.ball.width / 2
        counts["still"] += still
        counts["jumped"] += jumped
        counts["still or jumped"] += still or jumped
        counts["through"] += any(
            passes_through(before.ball, after.ball, paddle, self._field)
            # Or it is drawn past a paddle that in truth had sent it back.
            or _place(drawn, paddle, self._field)[0] > 0 > _place(true, paddle, self._field)[0] + 1
            for paddle in after.others
        )
        if (start.ball.vx, start.ball.vy) == (end.ball.vx, end.ball.vy) and true_step:
            self.speeds.append(abs(step) / abs(true_step))


def smoothness(
    title: str, ours: Counter[str], baseline: Counter[str] | None = None
) -> Iterator[Row]:
    for key, what, targeted in (
        ("still", "a moving ball stands still", True),
        ("jumped", "the ball jumps over a radius from its path", True),
        ("slow", "the ball moves at under half its speed", False),
    ):
        yield Row(
            f"{title} frames in which {what}, party Wi-Fi",
            share(ours[key], ours["frames"]),
            "under 0.5%" * targeted,
            ours[key] < 0.005 * ours["frames"] if targeted else None,
            share(baseline[key], baseline["frames"]) if baseline else "",
        )
