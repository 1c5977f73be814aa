"""A real Room and real Playbacks on a simulated clock, joined by links that behave as TCP does."""

import heapq
import itertools
import math
from collections import Counter
from dataclasses import dataclass
from random import Random

from bench.crowd_judge import CrowdJudge
from bench.hands import LastMoment
from bench.judge import Judge
from lanparty.games import GAMES, own_rules
from lanparty.games.controls import Input
from lanparty.netcode.clock_sync import Clock
from lanparty.netcode.history import SceneFeed, StateFeed
from lanparty.netcode.playback import Playback
from lanparty.protocol.messages import Join, Ping, Play, RoomState, Time, Welcome
from lanparty.protocol.snapshots import Forecast, Snapshot
from lanparty.protocol.values import VERSION
from lanparty.room.audience import Link
from tests.room.evening import open_room


@dataclass(frozen=True)
class Quality:
    delay_s: float
    jitter_s: float = 0.0
    loss: float = 0.0

    def trip_s(self, rng):
        trip_s = self.delay_s + rng.uniform(-self.jitter_s, self.jitter_s)
        if rng.random() < self.loss:
            # Mostly the next segments bring a quick repeat; now and then it takes a time-out.
            trip_s += rng.uniform(0.2, 0.3) if rng.random() < 0.08 else 0.02 + 2.5 * self.delay_s
        return trip_s


WIRE, GOOD, PARTY = Quality(0.0002), Quality(0.005, 0, 0.01), Quality(0.02, 0.01, 0.02)
CROWDED = Quality(0.04, 0.03, 0.05)


class Pipe:
    """One way of one connection: late, but whole and in order."""

    def __init__(self, world, quality, deliver):
        self.stalled_until = 0.0
        self._world, self._quality, self._deliver = world, quality, deliver

    def send(self, message):
        world = self._world
        self.stalled_until = max(self.stalled_until, world.now + self._quality.trip_s(world.rng))
        world.at(self.stalled_until, self._deliver, message)


class World:
    def __init__(self, game, seed=1, bots=0, **options):
        self.now, self.rng, self.game = 0.0, Random(seed), GAMES[game]
        self.room = open_room(game, options, bots, seed=seed)
        self.pipes = {}
        self.settled = []
        """Every state that the host has settled."""
        self._events, self._order = [], itertools.count()
        self._pump_at = 0.0
        self._pump(0.0)

    def at(self, when, call, *arguments):
        heapq.heappush(self._events, (when, next(self._order), call, arguments))

    def run(self, seconds):
        end = self.now + seconds
        while self._events[0][0] <= end:
            self.now, _, call, arguments = heapq.heappop(self._events)
            call(*arguments)
        self.now = end

    def receive(self, link, message):
        self.room.receive(link, message, self.now)
        if self.room.next_pump_at(self.now) < self._pump_at:
            self._pump(self._pump_at)
        self._deliver()

    def _pump(self, planned_at):
        if planned_at == self._pump_at:
            self.room.pump(self.now)
            if match := self.room.match:
                self.settled.append(match.settled)
            self._deliver()
            self._pump_at = max(self.room.next_pump_at(self.now), self.now + 1e-6)
            self.at(self._pump_at, self._pump, self._pump_at)

    def _deliver(self):
        for links, message in self.room.drain():
            for link in links:
                self.pipes[link].send(message)


class Screen:
    """One laptop, with `players` connections. Its clock is off, and drifts.

    With a `witness`, a screen that has the rules, it lacks them and is judged by that one's feed.
    """

    def __init__(self, world, quality, hz=60, players=1, watch=False, drift=50e-6, witness=None):
        self.world, self.hz, self.witness = world, hz, witness
        self._games = {} if witness else own_rules()
        self.room = self.feed = None
        self.ids, self.points, self.frames, self.sent = {}, {}, [], []
        self.counts, self.judge = Counter(), None
        self.playback = Playback(self._steer)
        self.links = [Link("10.0.0.2") for _ in range(players)]
        self.ups, self.received = [], []
        self.zero, self._rate = world.rng.uniform(1, 1000), 1 + drift
        for slot, link in enumerate(self.links):
            world.pipes[link] = Pipe(world, quality, lambda m, slot=slot: self._receive(slot, m))
            self.ups.append(Pipe(world, quality, lambda m, link=link: world.receive(link, m)))
        self.ups[0].send(Join(VERSION, "Player", watch=watch, games=self._games))
        world.at(world.now + world.rng.random() / hz, self._draw)

    @property
    def now(self):
        return self.zero + self.world.now * self._rate

    @property
    def seats(self):
        members = {slot: self.room and self.room.member(id_) for slot, id_ in self.ids.items()}
        return {m.seat: slot for slot, m in members.items() if m and m.seat is not None}

    def start_match(self):
        self.ups[0].send(Play())

    def stall(self, seconds):
        for pipe in (*self.ups, *(self.world.pipes[link] for link in self.links)):
            pipe.stalled_until = self.world.now + seconds

    def press(self, seat, x, y):
        self.playback.press(self.feed, self.now, seat, Input(x, y))

    def next_frame(self):
        drawn = len(self.frames)
        while len(self.frames) == drawn:
            self.world.run(0.0005)
        return self.frames[-1]

    def answer(self, frame):
        """What the player does on seeing a frame."""

    def _steer(self, seat, steer):
        self.sent.append(steer)
        self.ups[self.seats[seat]].send(steer)

    def _ping(self):
        self.ups[0].send(Ping(self.now))
        self.world.at(self.world.now + (0.05 if len(self.clock) < 8 else 0.2), self._ping)

    def _receive(self, slot, message):
        if isinstance(message, Welcome):
            self.ids[slot] = message.id
        if slot:
            return
        self.received.append(message)
        match message:
            case Welcome():
                self.clock = Clock(message.now - self.now)
                self._ping()
                for pipe in self.ups[1:]:
                    pipe.send(Join(VERSION, "Guest", sponsor=message.token, games=self._games))
            case Time():
                self.clock.add(message.sent, message.now, self.now)
            case RoomState():
                self.room = message
                if self.feed and self.feed.match != message.match:
                    self.feed = self.judge = None
            case Snapshot():
                feed = self.feed or StateFeed(
                    **self._basics(message), predictable=True, keyframes=(message.settled,)
                )
                self.feed = feed.after(message, self.clock.reading)
            case Forecast():
                feed = self.feed or SceneFeed(
                    **self._basics(message), about=self.world.game.about, arena=message.arena
                )
                self.feed = feed.after(message, self.clock.reading)

    def _basics(self, message):
        room, clock = self.room, self.clock.reading
        return {
            "game": room.game,
            "match": room.match,
            "connection": 1,
            "clock": clock,
            "tick": message.tick,
        }

    def _draw(self):
        self.world.at(self.world.now + 1.0003 / self.hz, self._draw)
        game, truth = self.world.game, (self.witness or self).feed
        if self.feed is None or truth is None:
            return
        arena = game.arena(truth.settled)
        rest = Input(arena.width / 2, arena.height / 2)
        rest = Input(0, 0) if game.about.control == "stick" else rest
        points = {seat: self.points.get(seat, rest) for seat in self.seats}
        frame = self.playback.frame(self.feed, self.now, points)
        self.frames.append(frame)
        if game.key in ("pong", "quadpong"):
            self.judge = self.judge or Judge(truth, self.counts)
            self.judge.see(truth, self.now, frame, points)
        elif game.about.steered:
            self.judge = self.judge or CrowdJudge(self.counts)
            self.judge.see(truth, frame, points)
        self.answer(frame)

    def cues(self):
        return [cue for frame in self.frames for cue in frame.scene.cues]


class BotScreen(Screen):
    skill = "hard"

    def answer(self, frame):
        game = self.world.game
        if len(self.frames) % max(1, game.bot_every_ticks // 2):
            return
        state = frame.state or self.witness.frames[-1].state
        for seat in self.seats:
            if wish := game.bot(state, seat, self.skill):
                self.points[seat] = Input(wish.x, wish.y)
                if wish.press:
                    self.press(seat, wish.x, wish.y)


class LastMomentScreen(Screen):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.saves, self._hands = [], {}

    def answer(self, frame):
        ball = next((shape for shape in frame.scene.shapes if shape.role == "ball"), None)
        for seat in self.seats if ball else ():
            hand = self._hands.setdefault(seat, LastMoment(seat, self.world.rng))
            if hand.see(ball.x, ball.y):
                self.saves.append((seat, math.floor(frame.tick - frame.lag)))
            self.points[seat] = Input(0, hand.y)

    def verdicts(self):
        found = [self.judge.truth.saved(seat, tick) for seat, tick in self.saves]
        return [verdict for verdict in found if verdict is not None]
