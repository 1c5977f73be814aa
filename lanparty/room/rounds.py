"""The round of play: lobby, countdown, match, result, and who sits where in each."""

from collections.abc import Callable
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from lanparty.games import GAMES
from lanparty.games.interface import TICKS_PER_S, Game, Skill, State
from lanparty.protocol.messages import Member, Offer, Pause, Phase, Placing, RoomState, Wins
from lanparty.room.match import Match
from lanparty.room.state import Roster

COUNTDOWN_S = 2.0
REMATCH_S = 1.0
RESUME_S = 3.0
WAIT_FOR_PLAYER_S = 10.0
RESULT_BEFORE_ROTATION_S = 3.0
RESULT_BEFORE_LOBBY_S = 7.0
ANSWER_S = 15.0
LOBBY_IDLE_S = 60.0
ASLEEP_AFTER_S = 1.0
STAND_IN: Skill = "normal"


def tick_at(now: float) -> int:
    return int(now * TICKS_PER_S)


def _can_grow(value: object) -> bool:
    """Whether no count in a state is near the bound at which peers would refuse it."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    if isinstance(value, tuple):
        return all(map(_can_grow, value))
    return not isinstance(value, int) or value < 2**31


class Table:
    def __init__(
        self, state: RoomState, roster: Roster, rng: Random, log: Callable[[str], None]
    ) -> None:
        self.game: Game[Any] = GAMES[state.game]
        self.options = {option.key: state.options[option.key] for option in self.game.options}
        self.phase: Phase = state.phase
        self.match_id = state.match
        self.match: Match | None = None
        self.result = state.result
        self.rotated = state.rotated
        self.paused: Pause | None = None
        self.alone = False
        """A self-promoted host that nobody has joined: it may be the one that lost the network."""
        self.paused_by: int | None = None
        self.waits_until: float | None = None
        self.cuts = 0
        """Goes up whenever peers need the timeline anew."""
        self.wins: Wins | None = None
        """A result for the room to announce."""
        self._roster, self._rng, self._log = roster, rng, log
        self._result_at = 0.0
        self._takes_offers = False
        self._holders: dict[int, tuple[int, bool]] = {}
        self._stand_ins: list[int] = []  # bots that only finish a leaver's match
        self._options_by_game: dict[str, dict[str, int]] = {}

    @property
    def in_match(self) -> bool:
        return self.phase in ("countdown", "playing")

    # Starting and ending

    def take_over(self, settled: State | None, now: float) -> None:
        """Goes on from where another host left the room."""
        self._result_at = now
        seats = tuple(sorted(self._roster.seated()))
        if self.in_match and not seats:
            self.to_lobby()
        elif self.in_match:
            state = settled or self.game.start(self.options, seats, self.match_id)
            self.match = Match(self.game, state, tick_at(now))
            self._resume(now)
            self._takes_offers = True

    def consider(self, offer: Offer, now: float) -> None:
        """Until play resumes, the newest state that any rejoiner was shown wins."""
        if not (self.match and self.in_match and self._takes_offers):
            return
        if offer.match != self.match_id:
            return
        try:
            offered = msgspec.json.decode(offer.state, type=self.game.state_type)
        except ValueError:
            return
        if not _can_grow(replace(offered, rng=0)) or max(map(abs, offered.scores)) >= 10**5:
            return
        ours = self.match.settled
        if offered.age > ours.age and len(offered.scores) == len(ours.scores):
            self.match.cut(replace(offered, wait=ours.wait), tick_at(now))
            self.cuts += 1

    def fill_with_bots(self) -> bool:
        """Says whether the game has the players that it needs."""
        missing = self.game.min_seats - len(self._roster.seated())
        for seat in self._roster.free_seats(self.game.seats)[: max(0, missing)]:
            if not self._roster.full:
                self._roster.add_bot(seat, STAND_IN)
        return len(self._roster.seated()) >= self.game.min_seats

    def start(self, countdown_s: float, now: float) -> None:
        self._dismiss_stand_ins()
        self.fill_with_bots()
        seated = self._roster.seated()
        for member in seated.values():
            self._roster.update(member.id, ready=True, deadline=None)
        self.match_id = self._rng.randrange(1, 2**32)
        state = self.game.start(self.options, tuple(sorted(seated)), self.match_id)
        state = replace(state, wait=round(countdown_s * TICKS_PER_S))
        self.match = Match(self.game, state, tick_at(now))
        self.phase, self.result = "countdown", ()
        self.paused, self.waits_until, self._takes_offers = None, None, False
        self._holders = {}
        self.cuts += 1

    def to_lobby(self) -> None:
        self._dismiss_stand_ins()
        self.phase, self.match, self.match_id, self.result = "lobby", None, 0, ()
        self.paused = self.paused_by = self.waits_until = None
        for member in self._roster.people():
            self._roster.update(member.id, deadline=None)

    def decline(self) -> None:
        """Sends everyone to the lobby, unready."""
        self.to_lobby()
        for member in self._roster.people():
            self._roster.update(member.id, ready=False)

    def switch(self, game: Game[Any]) -> None:
        self.decline()
        self._options_by_game[self.game.key] = self.options
        self.game = game
        self.options = self._options_by_game.get(game.key) or game.default_options()
        players = [member for _, member in sorted(self._roster.seated().items())]
        for member in players:
            if member.bot:
                self._roster.remove(member.id)
            else:
                self._roster.stand(member.id, queue=False)
        self._roster.queue[:0] = [member.id for member in players if not member.bot]
        for seat, member in enumerate(self._roster.waiting()[: game.seats]):
            self._roster.sit(member.id, seat)

    def _finish(self, match: Match, winners: tuple[int, ...], now: float) -> None:
        scores = match.settled.scores
        placings = (
            Placing(member.name, member.id, seat, scores[seat], seat in winners)
            for seat, member in sorted(self._roster.seated().items())
            if seat < len(scores)
        )
        self.result = tuple(sorted(placings, key=lambda placing: -placing.score))
        self.phase, self.rotated, self._result_at = "over", False, now
        self.paused = self.paused_by = self.waits_until = None
        if len(self.result) > 1:
            self._roster.count_result(self.result)
        for member in self._roster.people():
            if member.seat is not None or not member.transient:
                self._roster.update(member.id, ready=False)
        won = [placing for placing in self.result if placing.won]
        self.wins = Wins(tuple(placing.id for placing in won), scores, self.match_id)
        table = ", ".join(f"{placing.name} {placing.score}" for placing in self.result)
        self._log(f"{' and '.join(placing.name for placing in won)} won: {table}")

    # Seats

    def vacate(self, seat: int, now: float) -> None:
        """The seat's member has just gone."""
        if self.phase == "playing":
            bot = self._roster.add_bot(seat, STAND_IN)
            if not self.game.starts_when_full:
                self._stand_ins.append(bot.id)
        elif self.phase == "countdown":
            self.seats_changed(now)

    def _dismiss_stand_ins(self) -> None:
        stand_ins, self._stand_ins = self._stand_ins, []
        for bot_id in stand_ins:
            if bot_id in self._roster:
                self._roster.remove(bot_id)

    def seats_changed(self, now: float) -> None:
        if self.phase == "countdown":
            players = self._roster.seated().values()
            if len(players) >= self.game.min_seats and not all(m.bot for m in players):
                self.start(COUNTDOWN_S, now)
            else:
                self.to_lobby()

    def wait_for(self, member: Member, now: float) -> None:
        if self.in_match and member.seat is not None and len(self._roster.seated()) == 2:
            self.waits_until = now + WAIT_FOR_PLAYER_S

    def _seat_the_queue(self, now: float) -> None:
        roster = self._roster
        only_bots = all(member.bot for member in roster.seated().values())
        if self.phase == "playing" and only_bots and roster.waiting() and not self.game.has_breaks:
            self.to_lobby()
        playing = self.phase == "playing"
        at_break = self.match and self.game.at_break(self.match.settled)
        if playing and not (at_break or self.paused == "asked"):
            return
        for member in roster.waiting():
            free = [] if playing else roster.free_seats(self.game.seats)
            bots = sorted(seat for seat, holder in roster.seated().items() if holder.bot)
            if not (free or bots):
                return
            roster.sit(member.id, (free or bots)[0])
            if playing:
                roster.update(member.id, ready=True)
            elif self.phase == "countdown":
                self.seats_changed(now)
            elif self.phase == "over":
                self.rotated |= not roster.waiting()

    @property
    def rotation_due(self) -> bool:
        return self.phase == "over" and not self.rotated and bool(self._roster.waiting())

    def rotate(self, volunteer: Member | None = None) -> None:
        """Makes room for the queue: a volunteer, then losers who are away, then the lowest."""
        roster = self._roster
        # If all are tied, all make room.
        beaten = [placing for placing in self.result if not placing.won] or self.result
        losers = [roster[p.id] for p in reversed(beaten) if p.id in roster and not self.rotated]
        leaving = [*([volunteer] if volunteer else ()), *sorted(losers, key=lambda m: not m.away)]
        seats = {member.id: member.seat for member in leaving if member.seat is not None}
        for (leaver_id, seat), member in zip(seats.items(), roster.waiting(), strict=False):
            if not roster[leaver_id].bot:
                roster.stand(leaver_id, queue=True)
            roster.sit(member.id, seat)
            roster.update(member.id, ready=member.ready or member.transient)
        self.rotated = True

    def _unseat_the_silent(self, now: float) -> None:
        """They have a deadline while people wait for a seat, or most want a rematch."""
        roster = self._roster
        present = [m for m in roster.seated().values() if not (m.bot or m.away)]
        yeses = sum(member.ready for member in present)
        people_wait = bool(roster.waiting())
        outvoted = self.phase == "over" and 2 * yeses > len(present)
        for member in roster.seated().values():
            holds_up = (
                people_wait if member.away else not member.ready and (people_wait or outvoted)
            )
            if not holds_up:
                roster.update(member.id, deadline=None)
            elif member.deadline is None:
                idle_s = ANSWER_S if self.phase == "over" or member.away else LOBBY_IDLE_S
                roster.update(member.id, deadline=round(now + idle_s, 1))
            elif now >= member.deadline:
                # If nobody was ready, the whole party is taking a break, and all keep their turn.
                roster.stand(member.id, queue=member.away or not yeses)
                self._log(f"{member.name} didn't answer, and gave up the seat")
                if not people_wait:
                    self.fill_with_bots()

    # Time

    def review(self, now: float) -> None:
        """Does what follows from the room as it now is."""
        if self.alone and not self.in_match:
            return
        if not self.in_match:
            self._unseat_the_silent(now)
        self._seat_the_queue(now)
        if not self.in_match:
            self._start_if_agreed(now)
        if self.match and self.in_match:
            self._hand_out_seats(self.match)
            self._pause_or_resume(self.match, now)

    def _start_if_agreed(self, now: float) -> None:
        seated = self._roster.seated()
        people = [member for member in seated.values() if not member.bot]
        if self.phase == "lobby":
            full = self.game.starts_when_full and len(seated) == self.game.seats
            if full and people and all(member.ready and not member.away for member in people):
                self.start(COUNTDOWN_S, now)
            return
        if self.rotation_due:
            if now - self._result_at >= RESULT_BEFORE_ROTATION_S:
                self.rotate()
            return
        present = [member for member in people if not member.away]
        agreed = present and all(member.ready for member in present)
        played = {placing.id for placing in self.result}
        if not any(member.id in played for member in people):
            if people or now - self._result_at >= RESULT_BEFORE_ROTATION_S:
                self.to_lobby()
        elif len(seated) < self.game.min_seats:
            if agreed or now - self._result_at >= RESULT_BEFORE_LOBBY_S:
                self.to_lobby()
        elif agreed:
            self.start(REMATCH_S, now)

    def _hand_out_seats(self, match: Match) -> None:
        for seat, member in self._roster.seated().items():
            holder = (member.id, member.away)
            if self._holders.get(seat) != holder or member.bot:
                self._holders[seat] = holder
                match.give_seat(seat, member.bot or (STAND_IN if member.away else None))

    def may_pause(self, member_id: int) -> bool:
        laptops = {m.laptop for m in self._roster.seated().values() if not m.bot}
        return member_id in self._roster and laptops == {self._roster[member_id].laptop}

    def _pause_or_resume(self, match: Match, now: float) -> None:
        someone_away = any(member.away for member in self._roster.seated().values())
        if self.waits_until is not None and (now >= self.waits_until or not someone_away):
            self.waits_until = None
        if self.paused_by is not None and not self.may_pause(self.paused_by):
            self.paused_by = None
        reason: Pause | None = None
        if self.alone:
            reason = "alone"
        elif self.paused_by is not None:
            reason = "asked"
        elif self.waits_until is not None:
            reason = "away"
        if reason and not self.paused:
            match.pause(tick_at(now))
            self.cuts += 1
        elif self.paused and not reason:
            self._resume(now)
        self.paused = reason

    def _resume(self, now: float) -> None:
        assert self.match
        self.match.resume(tick_at(now), RESUME_S)
        self.cuts += 1

    def advance(self, now: float) -> bool:
        """Runs the match up to now. Says whether the room needs a review."""
        match = self.match
        if match is None or not self.in_match:
            return False
        if tick_at(now) - match.tick > ASLEEP_AFTER_S * TICKS_PER_S:
            # This machine stood still. Nobody should come back to points that they never saw.
            if self.paused:
                match.pause(tick_at(now))
                self.cuts += 1
            else:
                self._resume(now)
        match.advance(tick_at(now))
        if winners := self.game.result(match.settled):
            self._finish(match, winners, now)
            return True
        if match.starts_at is not None and match.tick >= match.starts_at:
            self._takes_offers = False
            if self.phase == "countdown":
                self.phase = "playing"
                names = ", ".join(m.name for _, m in sorted(self._roster.seated().items()))
                self._log(f"{self.game.title} started: {names}")
                return True
        return False
