"""Who is in a room: members, their seats, the queue for one, and the night's standings."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from lanparty.games.interface import Skill
from lanparty.protocol.messages import (
    MAX_MEMBERS,
    MAX_STANDINGS,
    Member,
    Placing,
    RoomState,
    Standing,
)

BOT_NAMES = (
    *("Bolt", "Pixel", "Gizmo", "Sprocket", "Widget", "Dynamo", "Rivet", "Cog"),
    *("Fuse", "Relay", "Diode", "Servo", "Gasket", "Piston", "Ratchet", "Solder"),
)


class Roster:
    def __init__(self, state: RoomState) -> None:
        self._members = {member.id: member for member in state.members}
        self._standings = {row.id: row for row in state.standings}
        self.next_id = max(state.next_id, max(self._members, default=0) + 1)
        self.queue = [
            member_id
            for member_id in dict.fromkeys(state.queue)
            if member_id in self._members and self._members[member_id].seat is None
        ]
        self.host = state.host
        """The hosting player's id, or 0."""

    def __iter__(self) -> Iterator[Member]:
        return iter(list(self._members.values()))

    def __getitem__(self, member_id: int) -> Member:
        return self._members[member_id]

    def __contains__(self, member_id: int) -> bool:
        return member_id in self._members

    @property
    def full(self) -> bool:
        return len(self._members) >= MAX_MEMBERS

    @property
    def owner(self) -> int:
        """The hosting player, or else the longest-present peer; a person before a program."""
        peers = [m for m in self.people() if not (m.away or m.transient or m.guest_of)]
        first = min(peers, key=lambda m: (m.auto, m.id != self.host, m.id), default=None)
        return first.id if first else 0

    def people(self) -> list[Member]:
        """Everyone but the host's bots."""
        return [member for member in self._members.values() if not member.bot]

    def seated(self) -> dict[int, Member]:
        return {m.seat: m for m in self._members.values() if m.seat is not None}

    def waiting(self) -> list[Member]:
        return [member for i in self.queue if not (member := self._members[i]).away]

    def free_seats(self, seats: int) -> list[int]:
        taken = self.seated()
        return [seat for seat in range(seats) if seat not in taken]

    def add(self, name: str, **fields: Any) -> Member:
        member = Member(name or f"Player {self.next_id}", self.next_id, "", None, **fields)
        self._members[member.id] = member
        self.next_id += 1
        return member

    def add_bot(self, seat: int, skill: Skill) -> Member:
        bot = self.add(f"{BOT_NAMES[seat]} Bot", bot=skill, ready=True)
        return self.update(bot.id, seat=seat)

    def update(self, member_id: int, **fields: Any) -> Member:
        member = self._members[member_id] = replace(self._members[member_id], **fields)
        return member

    def remove(self, member_id: int) -> None:
        self._leave_queue(member_id)
        if self._members.pop(member_id).bot:
            self._standings.pop(member_id, None)

    def sit(self, member_id: int, seat: int) -> None:
        """A bot in that seat goes."""
        if bot := self.seated().get(seat):
            self.remove(bot.id)
        self._leave_queue(member_id)
        self.update(member_id, seat=seat)

    def stand(self, member_id: int, *, queue: bool) -> None:
        self._leave_queue(member_id)
        self.update(member_id, seat=None, ready=False, deadline=None)
        if queue:
            self.queue.append(member_id)

    def _leave_queue(self, member_id: int) -> None:
        if member_id in self.queue:
            self.queue.remove(member_id)

    def count_result(self, result: tuple[Placing, ...]) -> None:
        for placing in result:
            row = self._take_standing(placing)
            wins, played = row.wins + placing.won, row.played + 1
            self._standings[placing.id] = Standing(placing.name, placing.id, wins, played)
        gone = [row for row in self.standings() if row.id not in self._members]
        while len(self._standings) > MAX_STANDINGS:
            del self._standings[gone.pop().id]

    def _take_standing(self, placing: Placing) -> Standing:
        """A player who left and came back has a new id, and is known by name."""
        if placing.id in self._standings:
            return self._standings[placing.id]
        for row in self.standings():
            if row.name == placing.name and row.id not in self._members:
                return self._standings.pop(row.id)
        return Standing(placing.name, placing.id)

    def forget_standings(self) -> None:
        self._standings.clear()

    def standings(self) -> tuple[Standing, ...]:
        return tuple(sorted(self._standings.values(), key=lambda row: (-row.wins, row.played)))
