"""What a room says of itself to a list of rooms, or to another host."""

from collections.abc import Set

from msgspec.structs import replace

from lanparty.games import GAMES
from lanparty.games.interface import MAX_SEATS
from lanparty.protocol.messages import Info, RoomState
from lanparty.protocol.phases import Running
from lanparty.protocol.values import VERSION
from lanparty.room import election, state


def describe(room: RoomState, heard: Set[int], challenge: str | None) -> Info:
    """`heard` has the ids of those who were heard from lately."""
    seats, players = MAX_SEATS if room.cup else GAMES[room.game].seats, state.players(room)
    present = [member for member in players if not member.away]
    # Seats are held for those who are away only while someone is left to play them.
    held = players if present and isinstance(room.stage, Running) else present
    guests = {m.id for m in room.members if m.guest_of is not None or m.browser}
    info = Info(
        version=VERSION,
        room=room.room,
        name=room.name,
        game=room.game,
        phase=room.phase,
        players=min(seats, len(held) + len(room.waiting())),
        seats=seats,
        locked=room.code is not None,
        bots=len(room.members) - len(room.people()),
        peers=1 + len(heard - guests - {room.host}),
        epoch=room.epoch,
        host=room.host,
        alone=room.alone,
        revision=room.revision,
        forked=room.term.forked,
        machine=room.term.machine,
        cup=room.cup is not None,
        title="Cup" if room.cup else GAMES[room.game].title,
    )
    if challenge is None:
        return info
    return replace(info, proof=election.proof(info, room.host_secret, challenge))
