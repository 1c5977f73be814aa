"""Who plays the match on screen, by seat. No window is needed."""

from typing import NamedTuple

from lanparty.protocol.messages import RoomState
from lanparty.protocol.values import Character
from lanparty.ui import room_facts


class Player(NamedTuple):
    id: int
    name: str
    character: Character
    away: bool
    bot: bool


Lineup = dict[int, Player]


def lineup_of(room: RoomState) -> Lineup:
    labels, characters = room.labels(*room.result), room.characters()
    away = {member.id for member in room.members if member.away and room.phase != "over"}
    bots = {member.id for member in room.members if member.bot}
    return {
        seat: Player(i, labels[i], characters[i], i in away, i in bots)
        for seat, i in sorted(room_facts.ids_by_seat(room).items())
    }
