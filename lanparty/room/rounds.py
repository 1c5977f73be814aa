"""The round of play: when a match starts and ends, and who sits where for it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from lanparty.games import GAMES
from lanparty.games.interface import State
from lanparty.protocol import phases
from lanparty.protocol.messages import Member, RoomState
from lanparty.protocol.phases import Countdown, Lobby, Over, Playing, Running
from lanparty.protocol.record import Doubt
from lanparty.protocol.values import Placing
from lanparty.room import standings, state
from lanparty.room.state import STAND_IN, advance_phase

COUNTDOWN_S = 2.0
REMATCH_S = 1.0
WAIT_FOR_PLAYER_S = 10.0
RESULT_BEFORE_ROTATION_S = 3.0
RESULT_BEFORE_LOBBY_S = 7.0
ANSWER_S = 10.0
LOBBY_IDLE_S = 60.0
GIVE_WAY_S = 30.0
"""How long before their places expire the absent give up a match to people who wait."""


@dataclass(frozen=True)
class Moment:
    """All that the rules know beside the room."""

    now: float
    rng: Random
    age: int = 0
    """Of the settled match."""
    at_break: bool = False


# Starting and ending


def fill_with_bots(room: RoomState) -> RoomState:
    """As many as the game needs, and for one match as many as even its teams."""
    game = GAMES[room.game]
    for seat in state.free_seats(room):
        seated = len(room.seated())
        if (seated < game.min_seats or (game.teams and seated % game.teams)) and not state.is_full(
            room
        ):
            room = state.add_bot(room, seat, STAND_IN, stand_in=seated >= game.min_seats)
    return room


def _dismiss_stand_ins(room: RoomState) -> RoomState:
    return replace(room, members=tuple(member for member in room.members if not member.stand_in))


def _lineup(room: RoomState) -> phases.Lineup:
    return tuple((seat, member.id) for seat, member in sorted(room.seated().items()))


def start(room: RoomState, moment: Moment, seconds: float = COUNTDOWN_S) -> RoomState:
    for member in state.players(room):
        if member.browser and member.away:
            room = state.queue_up(room, member.id)  # it gets a seat again when it wakes
    room = fill_with_bots(_dismiss_stand_ins(room))
    for member in state.players(room):
        room = state.edit(room, member.id, ready=True, deadline=None)
    match, readers = moment.rng.randrange(1, 2**31), _new_to_the_game(room)
    seconds = COUNTDOWN_S if readers else seconds
    return advance_phase(room, phases.Start(match, seconds, _lineup(room), readers))


def _new_to_the_game(room: RoomState) -> tuple[int, ...]:
    briefed = room.briefed.get(room.game, ())
    return tuple(
        m.id for m in state.players(room) if m.cards and not m.away and m.id not in briefed
    )


def brief(room: RoomState, member_ids: Collection[int]) -> RoomState:
    """No match of this game waits for these again."""
    known = {*room.briefed.get(room.game, ()), *member_ids}
    ids = tuple(member.id for member in room.people() if member.cards and member.id in known)
    briefed = {key: earlier for key, earlier in room.briefed.items() if key in GAMES}
    return replace(room, briefed=briefed | {room.game: ids}) if ids else room


def to_lobby(room: RoomState) -> RoomState:
    return advance_phase(
        state.edit_people(_dismiss_stand_ins(room), deadline=None), phases.Abandon()
    )


def decline(room: RoomState) -> RoomState:
    """Sends everyone to the lobby, unready."""
    return state.edit_people(to_lobby(room), ready=False)


def set_game(room: RoomState, key: str, options: Mapping[str, int]) -> RoomState:
    game = GAMES[key]
    return replace(room, game=key, rules=game.rules, options=game.default_options() | dict(options))


def switch(room: RoomState, key: str) -> RoomState:
    """A game gets back the options that it last had outside a cup."""
    room = decline(room)
    players = sorted(state.players(room), key=lambda member: member.seat or 0)
    presets = room.presets if room.cup else room.presets | {room.game: room.options}
    preset = presets.get(key, {})
    room = replace(
        set_game(room, key, preset if GAMES[key].about.allows(preset) else {}),
        presets=presets,
        cup=None,
        members=tuple(replace(member, seat=None) for member in room.people()),
        queue=(*(member.id for member in players), *room.queue),
    )
    return _seat_the_queue(room, state.free_seats(room))


def _played(member: Member, stage: phases.Phase, age: int) -> bool:
    """For half the match and at its end, or else for all but its very end."""
    attendance = stage.attendance if isinstance(stage, Playing) else ()
    ticks = max((entry.ticks(age) for entry in attendance if entry.id == member.id), default=-1)
    return ticks >= (0.9 if member.away else 0.5) * age


def finish(
    room: RoomState, settled: State, winners: tuple[int, ...], heard: Collection[int], now: float
) -> RoomState:
    """`heard` has the ids of those who were surely there at the end."""
    stage, scores = room.stage, settled.scores
    seated = {seat: member for seat, member in room.seated().items() if seat < len(scores)}
    if len(seated) > 1 and seated.keys() <= set(winners):
        winners = ()  # nobody has beaten anyone
    merits = {seat: (seat in winners, scores[seat]) for seat in seated}
    placings = {}
    for seat, member in sorted(seated.items()):
        absent = not (member.bot or _played(member, stage, settled.age))
        placings[member] = Placing(
            member.name,
            member.id,
            seat,
            scores[seat],
            won=seat in winners,
            rank=1 + sum(other > merits[seat] for other in merits.values()),
            points=0 if absent else sum(other < merits[seat] for other in merits.values()),
            absent=absent,
            character=member.character,
        )
    if isinstance(stage, Playing) and len(seated) > 1:
        usual = Doubt.INHERITED if stage.inherited else Doubt.NONE
        played = {
            member.key: (placing, usual if member.id in heard else Doubt.UNSEEN)
            for member, placing in placings.items()
            if not (member.bot or placing.absent)
        }
        record = standings.count(room.record, room.term.id, stage.match, played)
        room = state.with_record(room, record)
    result = sorted(placings.values(), key=lambda placing: placing.rank)
    room = brief(room, [placing.id for placing in result if not placing.absent])
    for member in room.people():
        # An original client in the queue has no way to say that it is ready.
        room = state.edit(room, member.id, ready=member.transient and member.seat is None)
    return advance_phase(room, phases.Finish(tuple(result), round(now, 1)))


# Seats


def seats_are_fixed(room: RoomState) -> bool:
    return isinstance(room.stage, Running if room.cup else Playing)


def vacate(room: RoomState, seat: int | None) -> RoomState:
    """The seat's member has just gone. A bot finishes the match, and stays if the game needs it."""
    if seat is None or not seats_are_fixed(room):
        return room
    return state.add_bot(room, seat, STAND_IN, stand_in=not GAMES[room.game].starts_when_full)


def wait_for(room: RoomState, member: Member, now: float) -> RoomState:
    if member.seat is None or member.browser or room.cup or len(room.seated()) != 2:
        return room
    return advance_phase(room, phases.WaitForPlayer(round(now + WAIT_FOR_PLAYER_S, 1)))


def _bots_seats(room: RoomState) -> list[int]:
    return sorted(seat for seat, member in room.seated().items() if member.bot)


def _seat_the_queue(room: RoomState, seats: list[int]) -> RoomState:
    for member, seat in zip(room.waiting(), seats, strict=False):
        room = state.sit(room, member.id, seat)
    return room


def _seat_the_queue_for(room: RoomState, absent: list[Member]) -> RoomState:
    for member, waiting in zip(absent, room.waiting(), strict=False):
        room = state.sit(state.stand(room, member.id), waiting.id, member.seat or 0)
        room = replace(room, queue=(member.id, *room.queue))
    return room


def seat_newcomers(room: RoomState) -> RoomState:
    """In free seats, then in sleeping phones', in bots', and in the lobby in any absentee's."""
    if not room.waiting():
        return room
    room = _seat_the_queue(room, state.free_seats(room))
    room = _seat_the_queue_for(room, [m for m in state.players(room) if m.away and m.browser])
    room = _seat_the_queue(room, _bots_seats(room))
    if isinstance(room.stage, Lobby):
        room = _seat_the_queue_for(room, [m for m in state.players(room) if m.away])
    return room if room.waiting() else advance_phase(room, phases.Rotate())


def rotation_due(room: RoomState) -> bool:
    return isinstance(room.stage, Over) and not room.stage.rotated and bool(room.waiting())


def rotate(room: RoomState, volunteer: Member | None = None) -> RoomState:
    """Makes room for the queue: a volunteer, then losers who are away, then the lowest."""
    beaten = [] if room.rotated else [room.member(p.id) for p in room.result if not p.won]
    losers = sorted(filter(None, reversed(beaten)), key=lambda member: not member.away)
    leaving = {m.id: m for m in (volunteer, *losers) if m and m.seat is not None}
    for leaver, member in zip(leaving.values(), room.waiting(), strict=False):
        if not leaver.bot:
            room = state.queue_up(room, leaver.id)
        room = state.sit(room, member.id, leaver.seat or 0)
    return advance_phase(room, phases.Rotate())


def _set_deadlines(room: RoomState, now: float) -> RoomState:
    """The silent have one while people wait for a seat, or most want a rematch."""
    players, over = state.players(room), isinstance(room.stage, Over)
    present = [member for member in players if not member.away]
    people_wait = bool(room.waiting())
    outvoted = over and 2 * sum(member.ready for member in present) > len(present)
    for member in players:
        holds_up = people_wait if member.away else not member.ready and (people_wait or outvoted)
        deadline = member.deadline or round(now + (ANSWER_S if over else LOBBY_IDLE_S), 1)
        room = state.edit(room, member.id, deadline=deadline if holds_up else None)
    return room


def overdue(room: RoomState, now: float) -> list[Member]:
    if isinstance(room.stage, Running) or room.cup or room.alone:
        return []
    return [m for m in state.players(room) if m.deadline is not None and now >= m.deadline]


def _unseat_the_silent(room: RoomState, moment: Moment) -> RoomState:
    """They go to the back of the queue, or with none, watch. Nobody is then asked again."""
    room = _set_deadlines(room, moment.now)
    silent, people_wait = overdue(room, moment.now), bool(room.waiting())
    if not silent:
        return room
    for member in silent:
        room = (state.queue_up if people_wait else state.stand)(room, member.id)
    room = seat_newcomers(room) if people_wait else fill_with_bots(room)
    if any(member.ready and not member.away for member in state.players(room)):
        return start(room, moment)
    return to_lobby(room)


# Pauses


def plays_alone(room: RoomState, member_id: int | None) -> bool:
    """Whether only that member's laptop plays, so that its pause holds nobody up."""
    member = room.member(member_id)
    laptops = {player.laptop for player in state.players(room)}
    return member is not None and not member.away and laptops == {member.laptop}


def resume(room: RoomState) -> RoomState:
    return advance_phase(room, phases.Pause(None))


def review_pause(room: RoomState, now: float) -> RoomState:
    stage = room.stage
    if isinstance(stage, Running) and stage.waits_until is not None:
        someone_away = any(member.away for member in state.players(room))
        if now >= stage.waits_until or not someone_away:
            room = advance_phase(room, phases.WaitForPlayer(None))
    if stage.paused_by is None:
        return room
    # An owner who pauses and puts the phone down is away, and may be the only one who could go on.
    someone_can_resume = any(m.cards or m.id == stage.paused_by for m in room.people())
    holds = someone_can_resume if stage.for_everyone else plays_alone(room, stage.paused_by)
    return room if holds else resume(room)


# What follows by itself


def review(room: RoomState, moment: Moment) -> RoomState:
    if room.alone:
        return room
    room = review_pause(room, moment.now)
    if isinstance(room.stage, Playing):
        room = _review_match(room, moment)
    if isinstance(room.stage, Countdown):
        room = _review_countdown(room, room.stage, moment)
    if not isinstance(room.stage, Running):
        room = _unseat_the_silent(room, moment)
    if isinstance(room.stage, Over):
        room = _review_result(seat_newcomers(room), moment)
    if isinstance(room.stage, Lobby):
        room = _review_lobby(seat_newcomers(room), moment)
    return call_roll(room, moment)


def call_roll(room: RoomState, moment: Moment) -> RoomState:
    if isinstance(room.stage, Countdown):
        readers = tuple(i for i in _new_to_the_game(room) if i in room.stage.readers)
        return advance_phase(room, phases.StillReading(readers))
    present = {member.id: not member.away for member in state.players(room)}
    return advance_phase(room, phases.RollCall(present, moment.age))


def _review_match(room: RoomState, moment: Moment) -> RoomState:
    players = state.players(room)
    if room.waiting() and all(member.away for member in players):
        # Nobody waits for bots to finish, once a crashed program has had the time to come back.
        held_until = max((m.expires or 0 for m in players if not m.browser), default=0) - GIVE_WAY_S
        if moment.now >= held_until or any(member.transient for member in room.waiting()):
            return to_lobby(room)
    elif room.waiting() and moment.at_break and room.paused != "asked":
        return _seat_the_queue(room, _bots_seats(room))
    return room


def _review_countdown(room: RoomState, stage: Countdown, moment: Moment) -> RoomState:
    if stage.paused_by is None:
        room = seat_newcomers(room)
    players = state.players(room)
    if room.waiting() and any(member.away for member in players):
        return to_lobby(room)
    if _lineup(room) == stage.lineup:
        return room
    if players and len(room.seated()) >= GAMES[room.game].min_seats:
        return start(room, moment)
    return to_lobby(room)


def _review_result(room: RoomState, moment: Moment) -> RoomState:
    assert isinstance(room.stage, Over)
    shown_s, players = moment.now - room.stage.since, state.players(room)
    if rotation_due(room):
        return rotate(room) if shown_s >= RESULT_BEFORE_ROTATION_S else room
    # An original client is away only because its protocol hung up, and is waited for.
    asked = [member for member in players if member.transient or not member.away]
    agreed = bool(asked) and all(member.ready for member in asked)
    played = {placing.id for placing in room.result}
    if not any(member.id in played for member in players):
        return to_lobby(room) if players or shown_s >= RESULT_BEFORE_ROTATION_S else room
    if len(room.seated()) < GAMES[room.game].min_seats:
        return to_lobby(room) if agreed or shown_s >= RESULT_BEFORE_LOBBY_S else room
    if agreed and any(m.away for m in players) and any(m.transient for m in asked):
        return to_lobby(room)  # an original can't change its opponent later, so it gets a live one
    return start(room, moment, REMATCH_S) if agreed else room


def _review_lobby(room: RoomState, moment: Moment) -> RoomState:
    players = state.players(room)
    full = GAMES[room.game].starts_when_full and not state.free_seats(room)
    if full and players and all(member.ready and not member.away for member in players):
        return start(room, moment)
    return room
