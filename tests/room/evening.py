"""A real Room, driven by messages and a clock that the test turns."""

from collections import defaultdict
from itertools import count
from random import Random

from lanparty.games.interface import TICKS_PER_S
from lanparty.protocol import framing
from lanparty.protocol.messages import Bye, Join, Note, Ready, Snapshot, Steer, Welcome
from lanparty.protocol.values import VERSION
from lanparty.room.audience import Link
from lanparty.room.room import Room

STEP_S = 0.05


class Evening:
    """Members go by their names. The first to join owns the room."""

    def __init__(self, game="pong", names="", bots=0, **options):
        self.log = []
        self.room = Room.open("Attic", game, Random(1), self.log.append, options, bots)
        self.now = 0.0
        self.links, self.ids, self.tokens = {}, {}, {}
        self.inbox = defaultdict(list)
        self.snapshot = None
        self._hosts = count(1)
        self._decoder = framing.HostDecoder()
        for name in names:
            self.join(name)

    def join(self, name, **fields):
        """A name that has been here comes back with its token."""
        link = self.links[name] = Link(f"10.0.0.{next(self._hosts)}")
        self.room.receive(link, Join(VERSION, name, self.tokens.get(name), **fields), self.now)
        self._pump()

    def send(self, name, message):
        """Returns the refusal, if there is one."""
        heard = len(self.inbox[name])
        self.room.receive(self.links[name], message, self.now)
        self._pump()
        return next((m.text for m in self.inbox[name][heard:] if isinstance(m, Note)), None)

    def yes(self, names):
        for name in names:
            self.send(name, Ready(True))

    def leave(self, name):
        self.send(name, Bye())

    def lose(self, name):
        self.room.lose(self.links[name], self.now)
        self._pump()

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + STEP_S)
            self._pump()

    def until(self, condition, within_s=200):
        """Returns the seconds that it took."""
        began = self.now
        while not condition():
            assert self.now - began < within_s, f"still waiting: {self.state}"
            self.wait(STEP_S)
        return self.now - began

    def reach(self, phase, within_s=200):
        return self.until(lambda: self.phase == phase, within_s)

    def win(self, winner):
        """Plays the match out. The winner follows the ball or the red dots; the rest hide."""
        self.reach("playing")
        while self.phase == "playing":
            state = self.snapshot.state
            for member in self.state.seated().values():
                if member.bot or member.away:
                    continue
                steer = Steer(0, 0, press=True)
                if member.name == winner and self.state.game == "reddot":
                    red = [dot for dot in state.dots if dot.red and dot.by is None]
                    steer = Steer(red[-1].x, red[-1].y, press=True) if red else steer
                elif member.name == winner:
                    steer = Steer(state.ball.x, state.ball.y, press=True)
                self.room.receive(self.links[member.name], steer, self.now)
            self.wait(STEP_S)
        assert [placing.name for placing in self.state.result if placing.won] == [winner]

    def _pump(self):
        self.room.pump(self.now)
        for links, message in self.room.drain():
            if isinstance(message, Snapshot):
                self.snapshot = message
                continue
            assert self._decoder.decode(framing.encode(message).rstrip()) == message
            for name in (name for name, link in self.links.items() if link in links):
                self.inbox[name].append(message)
                if isinstance(message, Welcome):
                    self.ids[name], self.tokens[name] = message.id, message.token

    def heard(self, name, kind):
        return [message for message in self.inbox[name] if isinstance(message, kind)]

    def member(self, name):
        return self.state.member(self.ids[name])

    @property
    def state(self):
        return self.room.state

    @property
    def phase(self):
        return self.state.phase

    @property
    def age_s(self):
        return self.snapshot.state.age / TICKS_PER_S

    @property
    def seats(self):
        """Names by seat, with * for a bot and - for nobody."""
        seated = self.state.seated()
        holders = (seated.get(seat) for seat in range(max(seated, default=-1) + 1))
        return "".join("-" if not m else "*" if m.bot else m.name for m in holders)

    @property
    def queue(self):
        return "".join(self.state.member(member_id).name for member_id in self.state.queue)
