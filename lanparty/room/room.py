"""One room: joining, leaving and coming back, talk, and the owner's powers."""

from collections import Counter
from collections.abc import Callable, Mapping
from random import Random

from msgspec.structs import replace

from lanparty.games import GAMES
from lanparty.games.interface import TICKS_PER_S, State
from lanparty.protocol import limits
from lanparty.protocol.messages import (
    MAX_MEMBERS,
    VERSION,
    AskInfo,
    Bye,
    Chat,
    Close,
    Disconnect,
    Endpoint,
    Hold,
    Info,
    Join,
    Kick,
    Left,
    Lock,
    Member,
    Message,
    Mood,
    Note,
    Offer,
    Pardon,
    Ping,
    Rename,
    RoomState,
    Say,
    SetBot,
    Steer,
    SwitchGame,
    Time,
    Welcome,
)
from lanparty.protocol.text import clean_name
from lanparty.room import election, requests
from lanparty.room.admission import KICKED, Door, new_token, token_hash
from lanparty.room.audience import Audience, Link, Outgoing
from lanparty.room.requests import Refused, need
from lanparty.room.rounds import STAND_IN, Table, tick_at
from lanparty.room.state import Roster
from lanparty.room.whereabouts import Whereabouts

SEAT_HELD_S = 60.0
FOLLOW_S = 3.0
"""How long members have to follow a new host before they count as lost."""
NIGHT_OVER_S = 3600.0
REVIEW_EVERY_S = 0.1
LOST = "lost the connection"
OWNER_ONLY = (SetBot, SwitchGame, Kick, Pardon, Lock, Close)
YOU_LEFT = Disconnect("You left the room.", "left")
CLOSED = Disconnect("The owner closed the room.", "closed")


class Room:
    def __init__(self, state: RoomState, rng: Random, log: Callable[[str], None]) -> None:
        self.state = state
        """As last published."""
        self.whereabouts = Whereabouts(state)
        self._rng, self._log = rng, log
        self._roster = Roster(state)
        self._table = Table(state, self._roster, rng, log)
        self._door = Door(state, rng)
        self._audience = Audience()
        self._expected: dict[int, float] = {}  # members with no link, and when patience ends
        self._unconfirmed: set[int] = set()
        self._house_bots = 0
        self._review_at = 0.0
        self._wary_until = self._visited_at = 0.0

    @classmethod
    def open(
        cls,
        name: str,
        game: str,
        rng: Random,
        log: Callable[[str], None],
        options: Mapping[str, int] | None = None,
        bots: int = 0,
    ) -> "Room":
        all_options = GAMES[game].default_options() | dict(options or {})
        room_id, secret = new_token(rng)[:16], new_token(rng)
        state = RoomState(name, game, "lobby", all_options, (), room=room_id, secret=secret)
        room = cls(state, rng, log)
        room._house_bots = bots
        room.pump(0.0)
        return room

    @classmethod
    def take_over(
        cls,
        state: RoomState,
        settled: State | None,
        heir: int,
        loss: election.Loss,
        rng: Random,
        log: Callable[[str], None],
    ) -> "Room":
        """The room as a peer last saw it, now hosted by that peer. Its clock starts at 0."""
        room = cls(election.inherit(state, heir), rng, log)
        roster, table = room._roster, room._table
        table.take_over(settled, 0.0)
        table.alone, room.whereabouts.reached = loss == "silent", False
        room._expected = {m.id: SEAT_HELD_S if m.away else FOLLOW_S for m in roster.people()}
        for member in roster.people():
            with_old_host = state.host != heir and member.laptop == state.host
            if member.transient or (with_old_host and loss != "silent"):
                room._remove(member.id, LOST, 0.0)
            elif with_old_host:
                room._lose(member.id, 0.0)
        room.pump(0.0)
        return room

    def reserve_host(self, name: str) -> str:
        """The token with which the hosting player joins."""
        token, roster = new_token(self._rng), self._roster
        if roster.host not in roster:
            roster.host = roster.add(name, ready=True).id
            roster.queue.append(roster.host)
        roster.update(roster.host, hashes=(token_hash(token),))
        self._expected[roster.host] = FOLLOW_S
        return token

    def strays(self) -> list[Endpoint]:
        """Where the members who aren't here would host, had they promoted themselves."""
        return self.whereabouts.strays(self._expected.keys() - {self._roster.host})

    def settled(self) -> State | None:
        return self._table.match.settled if self._table.match else None

    def drain(self) -> list[Outgoing]:
        outbox, self._audience.outbox = self._audience.outbox, []
        return outbox

    def info(self, now: float, challenge: str | None = None) -> Info:
        state, table = self.state, self._table
        seated = self._roster.seated().values()
        bots = sum(member.bot is not None for member in seated)
        players = min(table.game.seats, len(seated) - bots + len(self._roster.queue))
        server = self._roster.host not in self._roster  # a machine too, though no member
        peers = server + sum(
            now - link.heard_at < election.RECENTLY_HEARD_S
            and self._roster[member_id].guest_of is None
            for member_id, link in self._audience.links.items()
        )
        info = Info(
            *(VERSION, state.room, state.name, table.game.key, table.phase),
            players=players,
            seats=table.game.seats,
            locked=self._door.code is not None,
            bots=bots,
            peers=peers,
            epoch=state.epoch,
            host=state.host,
            alone=table.alone,
            wary=now < self._wary_until,
            kicked=self._door.kicked,
            revision=state.revision,
        )
        if challenge is None:
            return info
        return replace(info, proof=election.proof(info, state.secret, challenge))

    # Messages

    def receive(self, link: Link, message: Message, now: float) -> None:
        link.heard_at = now
        if isinstance(message, Ping):
            self._audience.send(link, Time(message.sent, round(now, 6)))
        elif isinstance(message, AskInfo):
            self._audience.send(link, self.info(now, message.challenge))
            if message.challenge:
                self.whereabouts.called(link.address, now)
        if link.member is None:
            self._receive_from_stranger(link, message, now)
            return
        member = self._roster[link.member]
        if member.id in self._unconfirmed:
            # It has its new token now, so the old one can go.
            self._unconfirmed.remove(member.id)
            member = self._roster.update(member.id, hashes=member.hashes[:1])
        if isinstance(message, Steer):
            if member.seat is not None and self._table.match and self._table.in_match:
                self._table.match.steer(member.seat, message, tick_at(now))
        elif not isinstance(message, Ping | AskInfo | Join):
            try:
                self._request(member, message, now)
            except Refused as refusal:
                self._audience.send(link, Note(str(refusal)))
            self._review_at = now

    def _receive_from_stranger(self, link: Link, message: Message, now: float) -> None:
        if isinstance(message, Join):
            self._join(link, message, now)
        elif isinstance(message, Bye):
            self._audience.send(link, Disconnect("Goodbye.", "left"))
        elif not isinstance(message, Ping | AskInfo):
            self.expel(link, Disconnect(f"Send JOIN before {message.header}.", "invalid"), now)

    def _request(self, member: Member, message: Message, now: float) -> None:
        if isinstance(message, OWNER_ONLY):
            need(member.id == self._roster.owner, "Only the room's owner can do that.")
        if self._table.phase == "lobby":
            self._roster.update(member.id, deadline=None)
        match message:
            case Bye():
                self._remove(member.id, "left", now, YOU_LEFT)
            case Say():
                self._say(member, message)
            case Mood(text):
                self._roster.update(member.id, status=text)
            case Rename(name):
                self._roster.update(member.id, name=name or member.name)
            case Kick(member_id):
                self._kick(member, member_id, now)
            case Pardon():
                self._door.pardon()
            case Lock(locked):
                self._door.lock(locked)
                self._log(f"{member.name} {'locked' if locked else 'unlocked'} the room")
            case Close():
                self._close_for_everyone(member, now)
            case Hold(False) if self._table.alone and member.id == self._roster.host:
                self._end_solitude(now)
                self._table.waits_until = None
            case _:
                requests.apply(message, member, self._table, self._roster, now)

    def _say(self, member: Member, say: Say) -> None:
        if say.to is None:
            self._audience.broadcast(Chat(member.id, say.text))
            return
        # An original client has no chat.
        links = {i: link for i, link in self._audience.links.items() if not link.translated}
        reached = tuple(member_id for member_id in dict.fromkeys(say.to) if member_id in links)
        if reached:
            hearers = [links[member_id] for member_id in dict.fromkeys((member.id, *reached))]
            self._audience.outbox.append((hearers, Chat(member.id, say.text, reached)))
        missed = ", ".join(f"#{member_id}" for member_id in say.to[:16] if member_id not in links)
        need(reached and not missed, f"Your whisper didn't reach {missed or 'anyone'}.")

    def _kick(self, owner: Member, member_id: int, now: float) -> None:
        need(member_id in self._roster and not self._roster[member_id].bot, "No such member.")
        need(member_id not in (owner.id, self._roster.host), "That member can't be removed.")
        member = self._roster[member_id]
        if member.laptop != owner.id:
            self._door.ban(member, self.whereabouts.addresses.get(member_id))
        self._remove(member_id, "was removed", now, KICKED)

    def _close_for_everyone(self, owner: Member, now: float) -> None:
        """A hosting player's stay ends with its own connection. A server is left empty."""
        self._log(f"{owner.name} closed the room")
        self._unlink(owner.id, YOU_LEFT)
        self.close(CLOSED)
        self._roster.forget_standings()
        for member in self._roster.people():
            self._remove(member.id, "left", now)

    # Coming and going

    def _holder_of(self, *tokens: str | None) -> Member | None:
        hashes = {token_hash(token) for token in tokens if token}
        return next((m for m in self._roster.people() if hashes.intersection(m.hashes)), None)

    def _join(self, link: Link, join: Join, now: float) -> None:
        roster = self._roster
        member, sponsor = self._holder_of(join.token, *join.older), self._holder_of(join.sponsor)
        refusal = None
        if join.room not in (None, self.state.room):
            refusal = Disconnect("That room is no longer here.", "elsewhere")
        elif member is None and self._door.has_banned(join.token, *join.older):
            refusal = KICKED
        elif member is None:
            refusal = self._door.refusal(link.address, join.code, now, vouched_for=bool(sponsor))
            if roster.full and not refusal and not self._make_room(now):
                refusal = Disconnect(f"The room is full: it holds {MAX_MEMBERS}.", "full")
        if refusal:
            self.expel(link, refusal, now)
            return

        if member is None:
            member = roster.add(
                clean_name(join.name),
                ready=not join.watch,
                guest_of=sponsor and sponsor.laptop,
                auto=join.auto,
                transient=join.transient,
            )
            if not join.watch:
                roster.queue.append(member.id)
            self._log(f"{member.name} (#{member.id}) joined from {link.address}")
        else:
            self._unlink(member.id, Disconnect("You joined again from elsewhere.", "replaced"))
            if member.away:
                self._log(f"{member.name} (#{member.id}) is back, from {link.address}")
            if join.offer:
                self._consider(join.offer, now)
        self._link(member, link, join, now)
        if member.laptop != roster.host:
            self.whereabouts.reached = True
            if self._table.alone:
                if now > election.RECENTLY_HEARD_S:
                    # It comes late, so both of us may have been cut off from a host that is fine.
                    self._wary_until = now + election.CALL_BACK_S
                self._end_solitude(now)
        self._review_at = now
        self.pump(now)

    def _make_room(self, now: float) -> bool:
        """A program that joins and drops again and again must not fill the room with ghosts."""
        away = [member.id for member in self._roster if member.away]
        ghosts = Counter(map(self.whereabouts.addresses.get, away))
        for member_id in away:
            if ghosts[self.whereabouts.addresses.get(member_id)] > limits.PLACES_HELD_AN_ADDRESS:
                self._remove(member_id, LOST, now)
                if not self._roster.full:
                    return True
        return False

    def _consider(self, offer: Offer, now: float) -> None:
        self._table.consider(offer, now)
        settled = self.settled()
        if self._table.phase == "countdown" and settled and settled.age:
            self._table.phase = "playing"  # a countdown would start anew, and drop those points

    def _link(self, member: Member, link: Link, join: Join, now: float) -> None:
        token = new_token(self._rng)
        shown = {token_hash(old) for old in (join.token, *join.older) if old}
        still_valid = [digest for digest in member.hashes if digest in shown][:1]
        hashes = (token_hash(token), *still_valid)
        self._roster.update(member.id, away=False, deadline=None, hashes=hashes)
        self._unconfirmed.add(member.id)
        self._expected.pop(member.id, None)
        may_host = member.guest_of is None and not member.transient
        self.whereabouts.joined(member.id, link.address, join.standby if may_host else None)
        self._audience.add(member.id, link)
        self._audience.send(link, Welcome(member.id, token, round(now, 6)))

    def _end_solitude(self, now: float) -> None:
        self._table.alone = False
        for member_id in self._expected:
            self._expected[member_id] = now + (
                SEAT_HELD_S if self._roster[member_id].away else FOLLOW_S
            )

    def expel(self, link: Link, farewell: Disconnect, now: float) -> None:
        """Refuses a connection, or ends one that broke a rule."""
        if link.member is None:
            self._log(f"Refused {link.address}: {farewell.reason}")
            self._audience.send(link, farewell)
        else:
            self._log(f"Dropped #{link.member}: {farewell.reason}")
            self._remove(link.member, "was disconnected", now, farewell)

    def lose(self, link: Link, now: float) -> None:
        """The connection ended, or fell silent, with no goodbye."""
        if link.member is not None:
            self._lose(link.member, now)

    def _lose(self, member_id: int, now: float) -> None:
        member = self._roster[member_id]
        if member.transient:
            self._remove(member_id, LOST, now)
            return
        self._unlink(member_id, None)
        self._roster.update(member_id, away=True)
        self._expected[member_id] = now + SEAT_HELD_S
        self.whereabouts.vanished(member_id)
        self._table.wait_for(member, now)
        self._announce_departure(member, LOST, now)

    def _remove(
        self, member_id: int, reason: str, now: float, farewell: Disconnect | None = None
    ) -> None:
        for member in self._roster.people():
            if member_id not in (member.id, member.guest_of):
                continue
            self._unlink(member.id, farewell)
            self._roster.remove(member.id)
            self._expected.pop(member.id, None)
            self.whereabouts.left(member.id)
            if member.seat is not None:
                self._table.vacate(member.seat, now)
            if not (member.away and reason == LOST):
                self._announce_departure(member, reason, now)
        self._review_at = now

    def _unlink(self, member_id: int, farewell: Disconnect | None) -> None:
        self._unconfirmed.discard(member_id)
        if link := self._audience.links.pop(member_id, None):
            link.member = None
            if farewell:
                self._audience.send(link, farewell)

    def _announce_departure(self, member: Member, reason: str, now: float) -> None:
        self._audience.broadcast(Left(member.id, reason))
        self._log(f"{member.name} (#{member.id}) {reason}")
        self._review_at = now

    def hand_over(self, now: float) -> None:
        """The host goes, and the room lives on with the next peer in line."""
        if self._roster.host in self._roster:
            self._remove(self._roster.host, "left", now, YOU_LEFT)
        self._review(now)
        self._audience.send_room(self.state, now, at_once=True)
        self.close(Disconnect("The host left.", "handover"))

    def close(self, farewell: Disconnect) -> None:
        for member_id in list(self._audience.links):
            self._unlink(member_id, farewell)

    # Time

    def pump(self, now: float) -> None:
        """Brings the room up to now."""
        table, audience = self._table, self._audience
        if table.advance(now) or now >= self._review_at:
            if table.wins:
                audience.send_snapshots(table, final=True)
                audience.broadcast(table.wins)
                table.wins = None
            self._review(now)
        audience.send_room(self.state, now)
        audience.send_snapshots(table)

    def next_pump_at(self, now: float) -> float:
        if self._table.match and self._table.in_match and self._review_at > now:
            return (self._table.match.due_tick + 0.01) / TICKS_PER_S
        return self._review_at

    def _review(self, now: float) -> None:
        roster, table = self._roster, self._table
        self.whereabouts.forget_old_calls(now)
        for member_id, deadline in list(self._expected.items()):
            if now >= deadline and member_id in roster and not table.alone:
                if roster[member_id].away:
                    self._remove(member_id, LOST, now)
                else:
                    self._lose(member_id, now)
        if people := roster.people():
            self._visited_at = now
            if all(m.id == roster.host and m.auto and self._watches(m) for m in people):
                self._door.lock(False)  # a server that hosts again has nobody to tell the code
        else:
            self._reset(now)
        table.review(now)
        self._publish()
        self._review_at = now + (REVIEW_EVERY_S if roster.people() else 1.0)

    def _watches(self, member: Member) -> bool:
        return member.seat is None and member.id not in self._roster.queue

    def _reset(self, now: float) -> None:
        """An empty room is open to all again, with the bots that it began with."""
        roster, table = self._roster, self._table
        self._door.lock(False)
        if now - self._visited_at > NIGHT_OVER_S:
            roster.forget_standings()
        seats = range(min(self._house_bots, table.game.seats))
        if table.phase != "lobby" or len(roster.seated()) != len(seats):
            table.to_lobby()
            for bot in roster:
                roster.remove(bot.id)
            for seat in seats:
                roster.add_bot(seat, STAND_IN)

    def _publish(self) -> None:
        roster, table = self._roster, self._table
        state = replace(
            self.state,
            game=table.game.key,
            phase=table.phase,
            options=table.options,
            members=tuple(roster),
            host=roster.host,
            owner=roster.owner,
            next_id=roster.next_id,
            queue=tuple(roster.queue),
            match=table.match_id,
            paused="alone" if table.alone else table.paused,
            resumes=table.waits_until and round(table.waits_until, 1),
            result=table.result,
            rotated=table.rotated,
            standings=roster.standings(),
            code=self._door.code,
            bans=self._door.bans,
            kicked=self._door.kicked,
            successors=self.whereabouts.successors(roster.host),
        )
        if state != self.state:
            self.state = replace(state, revision=(state.revision + 1) % 2**32)
