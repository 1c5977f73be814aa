"""What the screens conclude from a room's state. No window is needed."""

from collections.abc import Collection, Sequence

from lanparty.party.party import View
from lanparty.protocol.cup import Cup
from lanparty.protocol.messages import Member, RoomState


def can_hand_over(view: View) -> bool:
    """Whether another laptop is here that could host the room."""
    if view.room is None or view.alone:
        return False
    others = {m.id for m in view.room.members if not m.away} - set(view.players.values())
    return any(successor.id in others for successor in view.room.successors)


def leaving_erases_standings(view: View) -> bool:
    room = view.room
    if room is None or not room.standings or view.server != "lanparty":
        return False
    if view.connected and not view.hosting:
        return False  # the host keeps them, though it is not among the successors
    return not can_hand_over(view)


def ids_by_seat(room: RoomState) -> dict[int, int]:
    """Who plays the match on screen. After its end, others may already hold the seats."""
    if room.phase == "over":
        return {placing.seat: placing.id for placing in room.result}
    return {seat: member.id for seat, member in room.seated().items()}


def roles(room: RoomState, member: Member, ours: Collection[int]) -> list[str]:
    holders = {"you": ours, "host": [room.host], "owner": [room.owner]}
    held = [role for role, ids in holders.items() if member.id in ids]
    return [*held, "phone"] if member.browser else held


def absence(member: Member) -> str:
    return "asleep" if member.browser else "lost the connection"


def may_own(room: RoomState, member: Member) -> bool:
    """Whether the owner can pass the role to that member."""
    player = room.record.player(member.key)
    return bool(player and player.eligible) and not (member.auto or member.away)


def ordinal(number: int) -> str:
    """A place is written so, since a bare number beside a name is that player's id."""
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def winning_seats(room: RoomState) -> list[int]:
    return [placing.seat for placing in room.result if placing.won]


def headline(
    room: RoomState, ours: Collection[int], teams: bool = False, full_table: bool = False
) -> tuple[str, str]:
    """A word or two in capitals, and who won."""
    labels = room.labels(*room.result)
    if len(room.result) == 1 and not full_table:
        only = room.result[0]
        return "TIME'S UP", f"{labels[only.id]}: {only.score}"
    winners = [placing.id for placing in room.result if placing.won]
    names = " and ".join(labels[winner] for winner in winners)
    if not winners:
        return "A DRAW", "Nobody wins this one"
    if teams and len(winners) < len(room.result):
        title = "YOUR TEAM WINS!" if set(ours) <= set(winners) else "WINNERS"
        return title, ", ".join(labels[winner] for winner in winners)
    if len(winners) > 1:
        return "A TIE", names if len(winners) == 2 else f"{len(winners)} players share the win"
    alone_here = len(ours) == 1 and winners[0] in ours
    return "YOU WIN!" if alone_here else "WINNER", names


def listed(names: Sequence[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def plays(room: RoomState, member: Member) -> bool:
    """Now, or as soon as there is a seat."""
    return member.seat is not None or member.id in room.queue


def starter(view: View) -> int | None:
    """The slot of a player on this laptop who may start a match and change its options."""
    room = view.room
    for slot, member_id in sorted(view.players.items()):
        if room and (member := room.member(member_id)):
            owns = view.server == "lanparty" and room.owner == member_id
            if owns or (plays(room, member) if room.cup else member.seat is not None):
                return slot
    return None


def cup_news(room: RoomState, ours: Collection[int]) -> str:
    """What this laptop should know between rounds, beyond the table."""
    cup = room.cup
    waiting = [member for member in room.waiting() if member.id in ours]
    if cup and cup.done < room.plan.rounds:
        new = [m.name for m in waiting if not ((e := cup.entrant(m.id)) and e.places)]
        if new and len(ours) == 1:
            return "You play from the next round!"
        if new:
            return f"{listed(new)} {'plays' if len(new) == 1 else 'play'} from the next round!"
    return ""


def next_round(room: RoomState, cup: Cup) -> tuple[str, str]:
    """What comes next in a cup, or why nothing does: a title and a few words."""
    labels = room.labels(*cup.table)
    if room.paused:
        by = labels.get(room.stage.paused_by or 0)
        return "Paused", f"by {by}" if by else ""
    if cup.until is None:
        return "Waiting", "The cup goes on when someone joins it."
    if level := [labels[entrant.id] for entrant in cup.table if entrant.playoff]:
        return "Play-off!", f"{listed(level)} are level"
    return cup.round_name(room.plan), "Vote: left or right?" if len(
        cup.choices
    ) > 1 else "Get ready!"
