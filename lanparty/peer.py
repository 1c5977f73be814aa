"""One player's place in a room, over however many connections it takes."""

import asyncio
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from lanparty.games import GAMES
from lanparty.games.interface import State
from lanparty.net.machine import Network
from lanparty.net.outbound import Line
from lanparty.netcode.clock_sync import Clock
from lanparty.netcode.history import Feed
from lanparty.protocol.messages import (
    MAX_TOKENS,
    Bye,
    Chat,
    Disconnect,
    Join,
    Left,
    Message,
    Note,
    Offer,
    Ping,
    RoomState,
    Snapshot,
    Time,
    Welcome,
    Wins,
)
from lanparty.protocol.text import printable
from lanparty.room.events import Event, Finished, Joined, Said, Scored

HEARTBEAT_S = 0.2
FIRST_HEARTBEATS = 8
FIRST_HEARTBEAT_S = 0.05
SILENCE_S = 2.7
GOODBYE_S = 0.3
STOPPED = "The host stopped answering."
NO_ANSWER = "That server didn't answer. It may be of another kind, or let nobody in during a game."


class Peer:
    def __init__(
        self, network: Network, on_event: Callable[[Event], None], on_room: Callable[[], None]
    ) -> None:
        self.id: int | None = None
        self.room: RoomState | None = None
        self.feed: Feed | None = None
        self.clock = Clock()
        self.line: Line | None = None
        self.connected = False
        self.tokens: tuple[str, ...] = ()
        """Newest first. A host that was cut off from the room knows only an older one."""
        self.played_apart = False
        """Set when our side of a split yields, so that the player is told of dropped points."""
        self._network, self._on_event, self._on_room = network, on_event, on_room
        self._connections = 0
        self._welcome: Welcome | None = None
        self._shown: tuple[int, State] | None = None  # the match and its newest settled state
        self._scores: tuple[int, tuple[int, ...]] = (0, ())
        self._scored_at = 0  # the match's age then
        self._finished_match = 0
        self._last_host = "The host"

    async def play(self, line: Line, join: Join) -> Disconnect:
        """Joins over that line, and returns why it ended."""
        self.line, self._welcome = line, None
        self._connections += 1
        line.deliver_to(self._receive)
        line.heard_at = self._network.now()
        line.send(self._with_credentials(join))
        try:
            while not line.ended.done():
                now = self._network.now()
                silent = now - line.heard_at > SILENCE_S
                if silent or (line.translator and line.translator.overdue(now)):
                    unanswered = line.translator and not self.connected
                    line.end(Disconnect(NO_ANSWER if unanswered else STOPPED, "silent"))
                # Any message tells the host that we have the new token, and ends the old one.
                if self._welcome or line.translator:
                    line.send(Ping(round(now, 6)))
                syncing = self.connected and len(self.clock) < FIRST_HEARTBEATS
                wait_s = FIRST_HEARTBEAT_S if syncing else HEARTBEAT_S
                patience_s = line.heard_at + SILENCE_S - now + 0.001
                await asyncio.wait([line.ended], timeout=min(wait_s, patience_s))
            return line.ended.result()
        finally:
            self.connected, self._welcome = False, None

    def _with_credentials(self, join: Join) -> Join:
        if self.room is None or join.token or not self.tokens:
            return join
        offer = self._shown and Offer(
            self._shown[0], msgspec.Raw(msgspec.json.encode(self._shown[1]))
        )
        me = self.room.member(self.id)
        return replace(
            join,
            token=self.tokens[0],
            older=self.tokens[1:],
            room=self.room.room or None,
            code=self.room.code,
            offer=offer,
            watch=me is not None and me.seat is None and me.id not in self.room.queue,
        )

    def settled(self) -> State | None:
        """The newest settled state of the room's match."""
        if self.room and self._shown and self._shown[0] == self.room.match:
            return self._shown[1]
        return None

    def send(self, message: Message) -> None:
        if self.line and self.connected:
            self.line.send(message)

    async def leave(self) -> None:
        if line := self.line:
            line.send(Bye())
            await asyncio.wait([line.ended], timeout=GOODBYE_S)
            line.end()

    def leave_at_once(self) -> None:
        if self.line:
            self.line.send(Bye())
            self.line.end()

    def _receive(self, message: Message) -> None:
        if isinstance(message, Welcome):
            self._welcome = message
            self.tokens = (message.token, *self.tokens)[:MAX_TOKENS]
            self.clock = Clock(message.now - self._network.now())
            if self.line and not self.line.translator:
                self.line.send(Ping(round(self._network.now(), 6)))
        elif self._welcome is None:
            return
        elif isinstance(message, RoomState):
            self._enter(message, self._welcome.id)
        elif isinstance(message, Time):
            now = self._network.now()
            if now - 60 < message.sent <= now + 1e-5:
                self.clock.add(min(now, message.sent), message.now, now)
        elif self.room and self.connected:
            self._receive_in_room(message, self.room)

    def _receive_in_room(self, message: Message, room: RoomState) -> None:
        match message:
            case Snapshot():
                self._take_snapshot(message, room)
            case Wins():
                self._finish(message.match or room.match, message.scores, message.winners)
            case Chat():
                self._hear(message, room)
            case Note():
                self._on_event(Said("news", printable(message.text)))
            case Left() if room.member(message.id):
                name = room.labels()[message.id]
                self._on_event(Said("notice", f"{name} {printable(message.reason)}."))

    def _enter(self, room: RoomState, my_id: int) -> None:
        me = room.member(my_id)
        if me is None or me.bot or self.line is None:
            return
        before, self.room, self.id = self.room, room, my_id
        if self.feed and (self.feed.match, self.feed.game) != (room.match, room.game):
            self.feed = None
        if before and before.game != room.game:
            self._shown = None
        if not self.connected:
            self.connected = True
            hosting = room.host == my_id and self._network.addresses
            address = self._network.addresses[0] if hosting else self.line.address
            self._on_event(Joined(my_id, me.seat, f"{address}:{self.line.port}"))
            if before and self.played_apart:
                self._compare_with_the_other_side(before, room)
        if before:
            self._tell_changes(before, room)
        if room.phase == "over" and room.result and self._scores[0] == room.match:
            # For a player who was reconnecting when WINS went out.
            scores = {placing.seat: placing.score for placing in room.result}
            by_seat = tuple(scores.get(seat, 0) for seat in range(max(scores) + 1))
            self._finish(room.match, by_seat, tuple(p.id for p in room.result if p.won))
        elif room.phase == "over":
            self._finished_match = room.match
        self._on_room()

    def _tell_changes(self, before: RoomState, room: RoomState) -> None:
        labels = room.labels()
        known = {member.id: member for member in before.members}
        for member in room.members:
            earlier = known.get(member.id)
            if member.id == self.id or member.bot:
                continue
            if earlier is None:
                self._on_event(Said("arrival", f"{labels[member.id]} joined."))
            elif earlier.away and not member.away and room.host == before.host:
                self._on_event(Said("arrival", f"{labels[member.id]} is back."))
        self._tell_who_hosts(before, room)

    def _tell_who_hosts(self, before: RoomState, room: RoomState) -> None:
        """A peer that is alone can't know what happened, so it says nothing until that ends."""
        labels = room.labels()
        if before.paused != "alone" and (before.member(before.host) or not before.host):
            self._last_host = before.labels().get(before.host, "The host")
        if room.paused == "alone" or (room.host == before.host and before.paused != "alone"):
            return
        who = "You host" if room.host == self.id else f"{labels.get(room.host, 'The server')} hosts"
        last = room.member(before.host)
        if room.host != before.host and last and not last.away:
            self._on_event(Said("news", f"Back with the others. {who} the room."))
        else:
            self._on_event(Said("news", f"{self._last_host} is gone. {who} the room now."))

    def _take_snapshot(self, snapshot: Snapshot[State], room: RoomState) -> None:
        if not isinstance(snapshot.state, GAMES[room.game].state_type):
            return  # it follows a ROOM that left us out
        settled, feed = snapshot.settled, self.feed
        if feed is None or feed.connection != self._connections:
            if settled is None or self.line is None:
                return
            predictable = self.line.translator is None
            feed = Feed(
                *(room.game, room.match, self._connections, predictable, self.clock.reading),
                tick=snapshot.tick,
                keyframes=(settled,),
            )
        self.feed = feed.after(snapshot, self.clock.reading)
        if settled is None:
            return
        state = settled.state
        if self.played_apart:
            lower = any(a > b for a, b in zip(self._scores[1], state.scores, strict=False))
            self._merge(dropped=lower or state.age < self._scored_at)
        if state.age or self._shown is None or self._shown[0] == room.match:
            self._shown = (room.match, state)
        before, self._scores = self._scores, (room.match, state.scores)
        changed = state.scores != before[1] if before[0] == room.match else any(state.scores)
        if changed:
            self._scored_at = state.age
            self._on_event(Scored(state.scores))

    def _compare_with_the_other_side(self, ours: RoomState, theirs: RoomState) -> None:
        """Where both sides are in one match, its first snapshot decides."""
        match, scores = self._scores
        played = {row.id: row.played for row in theirs.standings}
        people = {member.id for member in ours.members if not member.bot}
        uncounted = any(r.id in people and r.played > played.get(r.id, 0) for r in ours.standings)
        if uncounted or theirs.match != match or not match:
            self._merge(dropped=uncounted or (any(scores) and self._finished_match != match))
        if theirs.match == self._finished_match and theirs.phase != "over":
            self._finished_match = 0  # on this side it has yet to end

    def _merge(self, dropped: bool) -> None:
        self.played_apart = False
        if dropped:
            self._on_event(Said("news", "The points that were played apart don't count."))

    def _finish(self, match: int, scores: tuple[int, ...], winners: tuple[int, ...]) -> None:
        if match != self._finished_match:
            self._finished_match = match
            self._on_event(Finished(scores, winners))

    def _hear(self, chat: Chat, room: RoomState) -> None:
        labels, sender = room.labels(), room.member(chat.sender)

        def name(member_id: int) -> str:
            return labels.get(member_id, f"#{member_id}")

        text, seat = printable(" ".join(chat.text.splitlines())), sender.seat if sender else None
        if chat.to is None:
            self._on_event(Said("chat", text, name(chat.sender), seat))
            return
        me = room.member(self.id)
        if me and me.guest_of in (chat.sender, *chat.to):
            return  # the laptop's first player shows it
        hearers = [name(member_id) for member_id in chat.to]
        more = f" and {len(hearers) - 4} more" if len(hearers) > 4 else ""
        speaker = f"{name(chat.sender)} to {', '.join(hearers[:4])}{more}"
        self._on_event(Said("whisper", text, speaker, seat))
