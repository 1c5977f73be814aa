"""What members may ask of the table, and when."""

from lanparty.games import GAMES
from lanparty.protocol.messages import (
    Hold,
    Member,
    Message,
    Play,
    Ready,
    SetBot,
    SetOption,
    Sit,
    SwitchGame,
)
from lanparty.room.rounds import COUNTDOWN_S, Table
from lanparty.room.state import Roster


class Refused(Exception):
    """A request that can't be met now. The member is told why, and stays."""


def need(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refused(otherwise)


def apply(request: Message, member: Member, table: Table, roster: Roster, now: float) -> None:
    match request:
        case Ready(ready):
            _answer(ready, member, table, roster)
        case Play():
            need(member.seat is not None, "Only a seated player can start a match.")
            if table.rotation_due or (table.phase == "over" and table.game.starts_when_full):
                _answer(True, member, table, roster)
            elif not table.in_match:
                need(table.fill_with_bots(), "The room is too full for the bots that this needs.")
                table.start(COUNTDOWN_S, now)
        case SetOption():
            _set_option(request, member, table, now)
        case Sit():
            _sit(request, member, table, roster, now)
        case Hold(True):
            need(table.in_match and table.may_pause(member.id), "Others are playing.")
            table.paused_by = member.id
        case Hold(False):
            if table.may_pause(member.id):
                table.paused_by = None
        case SetBot():
            _set_bot(request, table, roster, now)
        case SwitchGame(key):
            need(key in GAMES, f"The games are {', '.join(GAMES)}.")
            if key != table.game.key:
                table.switch(GAMES[key])


def _answer(ready: bool, member: Member, table: Table, roster: Roster) -> None:
    if member.seat is None or table.phase == "playing":
        return
    roster.update(member.id, ready=ready)
    if not ready and table.phase != "lobby":
        if table.phase == "over" and roster.waiting():
            table.rotate(volunteer=member)
        table.decline()


def _set_option(request: SetOption, member: Member, table: Table, now: float) -> None:
    need(member.seat is not None, "Only a seated player can change the options.")
    need(table.phase != "playing", "Options change between matches.")
    option = table.game.option(request.name)
    if option is None:
        raise Refused(f"{table.game.title}'s options are {', '.join(table.options)}.")
    need(option.allows(request.value), f"{option.label}: {option.minimum} to {option.maximum}.")
    if table.options[option.key] != request.value:
        table.options = {**table.options, option.key: request.value}
        if table.phase == "countdown":
            table.start(COUNTDOWN_S, now)


def _sit(request: Sit, member: Member, table: Table, roster: Roster, now: float) -> None:
    if request.watch:
        if member.seat is not None and table.phase == "playing":
            need(not roster.full, "The room has no place for a bot to take your seat.")
        roster.stand(member.id, queue=False)
        if member.seat is not None:
            table.vacate(member.seat, now)
    elif request.seat is None:
        if member.seat is None and member.id not in roster.queue:
            roster.stand(member.id, queue=True)
    elif request.seat != member.seat:
        need(table.phase != "playing", "Seats change between matches.")
        need(request.seat < table.game.seats, "There is no such seat.")
        holder = roster.seated().get(request.seat)
        need(holder is None or holder.bot, "That seat is taken.")
        roster.sit(member.id, request.seat)
        if holder and holder.bot and member.seat is not None:
            roster.add_bot(member.seat, holder.bot)
        table.seats_changed(now)


def _set_bot(request: SetBot, table: Table, roster: Roster, now: float) -> None:
    need(request.seat < table.game.seats, "There is no such seat.")
    holder = roster.seated().get(request.seat)
    need(holder is None or holder.bot, "That seat is taken.")
    if holder and request.skill:
        roster.update(holder.id, bot=request.skill)
        return
    need(table.phase != "playing", "Bots come and go between matches.")
    if holder:
        roster.remove(holder.id)
    elif request.skill:
        need(not roster.full, "The room is full.")
        roster.add_bot(request.seat, request.skill)
        # The last bot must not start the match before the owner has set its skill.
        if table.phase == "lobby" and (owner := roster.owner):
            roster.update(owner, ready=False)
    table.seats_changed(now)
