"""A cup's table: who is in it, what a round adds, and who has won."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from lanparty.games import GAMES
from lanparty.protocol.cup import Cup, Entrant, Landslide, Plan
from lanparty.protocol.messages import Member, RoomState
from lanparty.protocol.values import Placing
from lanparty.room import awards

MOST_PLAYOFFS = 3
"""If they are still level after so many, they share the cup."""


def _with_table(cup: Cup, entrants: Iterable[Entrant]) -> Cup:
    table = sorted(entrants, key=lambda entrant: (not entrant.champion, -entrant.points))
    ranks: dict[tuple[bool, int], int] = {}
    ranked = [
        replace(entrant, rank=ranks.setdefault((entrant.champion, entrant.points), place))
        for place, entrant in enumerate(table, 1)
    ]
    return replace(cup, table=tuple(ranked))


def enrol(cup: Cup, members: Collection[Member], filler: bool = False) -> Cup:
    """Those who are new start level with the last of those who are not."""
    known = [entrant for member in members if (entrant := cup.entrant(member.id))]
    points = min((entrant.points for entrant in known or cup.table), default=0)
    new = [
        Entrant(m.name, m.id, m.key, m.character, points, filler=filler and bool(m.bot))
        for m in members
        if cup.entrant(m.id) is None
    ]
    return _with_table(cup, (*cup.table, *new)) if new else cup


def follow_players(cup: Cup, room: RoomState) -> Cup:
    """Names and characters change, and a merge may give an absent player a new id."""
    table = []
    for entrant in cup.table:
        who = room.record.player(entrant.key) if entrant.key else room.member(entrant.id)
        if who and entrant.key not in room.bans:
            table.append(replace(entrant, id=who.id, name=who.name, character=who.character))
    return cup if tuple(table) == cup.table else _with_table(cup, table)


def count(cup: Cup, plan: Plan, game: str, result: Collection[Placing]) -> Cup:
    """Ends a round. One that was skipped has no result."""
    placings = {placing.id: placing for placing in result if not placing.absent}
    if cup.done >= plan.rounds:
        best = min((p.rank for p in placings.values() if cup.entrant(p.id)), default=None)
        if best is None:
            return crown(cup, [entrant.id for entrant in cup.table if entrant.playoff])
        level = [p.id for p in placings.values() if p.rank == best and cup.entrant(p.id)]
        cup = replace(cup, table=tuple(replace(entrant, gained=0) for entrant in cup.table))
    else:
        weight = 2 if cup.done == plan.rounds - 1 else 1
        cup = _with_table(cup, (_add(e, placings.get(e.id), weight) for e in cup.table))
        table = tuple(replace(e, worst_rank=max(e.worst_rank, e.rank)) for e in cup.table)
        cup = replace(cup, table=table, landslide=_landslide(cup, game, result))
        level = [entrant.id for entrant in cup.table if entrant.rank == 1]

    cup = replace(cup, done=cup.done + 1, choices=(), votes=(), until=None)
    if cup.done < plan.rounds:
        return cup
    if len(level) == 1 or cup.done >= plan.rounds + MOST_PLAYOFFS:
        return crown(cup, level)
    return replace(cup, table=tuple(replace(e, playoff=e.id in level) for e in cup.table))


def _add(entrant: Entrant, placing: Placing | None, weight: int) -> Entrant:
    if placing is None:
        return replace(entrant, gained=0)
    return replace(
        entrant,
        points=entrant.points + weight * placing.points,
        gained=weight * placing.points,
        places=(*entrant.places, placing.rank),
        wins=entrant.wins + placing.won,
    )


def _landslide(cup: Cup, game: str, result: Collection[Placing]) -> Landslide | None:
    if len(result) < 2:
        return cup.landslide
    first, second, *_ = result
    margin, entrant = min(first.score - second.score, 10**5), cup.entrant(first.id)
    is_clearest = margin > (cup.landslide.margin if cup.landslide else 1)
    if is_clearest and entrant and entrant.key and not first.absent:
        return Landslide(first.id, GAMES[game].title, margin)
    return cup.landslide


def crown(cup: Cup, ids: Collection[int]) -> Cup:
    ids = ids or [entrant.id for entrant in cup.table if entrant.rank == 1]
    cup = _with_table(cup, (replace(e, champion=e.id in ids, playoff=False) for e in cup.table))
    return replace(cup, awards=awards.give(cup), choices=(), votes=(), until=None)
