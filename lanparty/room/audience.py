"""The joined connections, and what each is due: the newest ROOM, then the newest snapshot."""

from dataclasses import dataclass

from lanparty.protocol.codec import Abilities, Codec
from lanparty.protocol.messages import Disconnect, Done, Message, RoomState
from lanparty.room.match import Match

ROOM_EVERY_S = 0.1


@dataclass(eq=False)
class Link:
    """One connection, as the room knows it."""

    address: str
    is_local: bool = False
    """It comes from the host's own machine."""
    abilities: Abilities = Codec.abilities
    behind: bool = False
    """Its socket is full, so it is sent nothing that something newer will replace."""
    member: int | None = None
    heard_at: float = 0.0
    has_pinged: bool = False
    """Since it joined. A peer first sends all that it has brought from another side."""
    revision: int = -1
    room_sent_at: float = -1.0
    match_id: int = 0
    cut: tuple[int, int] | None = None
    """The timeline that it was last sent."""
    plays: bool | None = None
    """Which snapshots it gets. None for a laptop's further players, who share the first one's."""
    in_step: bool = False


Outgoing = tuple[list[Link], Message]


class Audience:
    def __init__(self) -> None:
        self.links: dict[int, Link] = {}
        """By member id."""
        self.outbox: list[Outgoing] = []
        self._all_have = -1

    def send(self, link: Link, message: Message) -> None:
        self.outbox.append(([link], message))

    def broadcast(self, message: Message) -> None:
        self.outbox.append((list(self.links.values()), message))

    def drop(self, member_id: int, farewell: Disconnect | None) -> None:
        if link := self.links.pop(member_id, None):
            link.member = None
            if farewell:
                self.send(link, farewell)

    def heard_since(self, moment: float) -> set[int]:
        return {member_id for member_id, link in self.links.items() if link.heard_at > moment}

    def send_room(self, state: RoomState, now: float, *, at_once: bool = False) -> None:
        if self._all_have == state.revision:
            return
        stale = [link for link in self.links.values() if link.revision != state.revision]
        due = [
            link
            for link in stale
            if at_once
            or not link.abilities.follows  # its codec works out what happened from each one
            or not (link.behind or now - link.room_sent_at < ROOM_EVERY_S)
        ]
        if len(due) == len(stale):
            self._all_have = state.revision
        if not due:
            return
        playing = {member.laptop for member in state.members if member.seat is not None}
        guests = {member.id for member in state.members if member.guest_of is not None}
        for link in due:
            plays = None if link.member in guests else link.member in playing
            link.in_step &= plays == link.plays
            link.revision, link.room_sent_at = state.revision, now
            link.match_id, link.plays = state.match, plays
        self.outbox.append((due, state))

    def add(self, member_id: int, link: Link) -> None:
        link.member = member_id
        self.links[member_id] = link
        self._all_have = -1

    def send_snapshots(self, match: Match, running: bool, final: bool = False) -> None:
        cut = (match.id, match.cuts)
        for to_players in (True, False):
            snapshot = match.next_snapshot(to_players, final) if running or final else None
            if snapshot is None and running:
                continue
            following, catching_up, starting = [], [], []
            for link in self.links.values():
                if link.plays is not to_players:
                    continue
                if link.behind or link.match_id != match.id:
                    link.in_step = False
                elif link.in_step and link.cut == cut:
                    following.append(link)
                else:
                    catching_up.append(link)
                    if link.cut != cut:
                        starting.append(link)
                    link.in_step, link.cut = True, cut
            if starting and running and match.starts_at is not None:
                self.outbox.append((starting, Done(match.starts_at)))
            if catching_up:
                self.outbox.append((catching_up, match.fresh_snapshot()))
            if following and snapshot:
                self.outbox.append((following, snapshot))
