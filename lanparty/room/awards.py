"""The awards at a cup's end. Each is true of its winner and of no other person."""

from collections.abc import Callable, Iterator

from lanparty.protocol.cup import Award, Cup, Entrant

MOST = 4


def give(cup: Cup) -> tuple[Award, ...]:
    """At most one a person, so that they go round."""
    given: dict[int, Award] = {}
    for award in _earned(cup):
        given.setdefault(award.id, award)
    return tuple(given.values())[:MOST]


def _earned(cup: Cup) -> Iterator[Award]:
    people = [entrant for entrant in cup.table if entrant.key and entrant.places]

    def best(merit: Callable[[Entrant], int], least: int) -> Entrant | None:
        most = max(map(merit, people), default=0)
        leaders = [entrant for entrant in people if merit(entrant) == most]
        return leaders[0] if len(leaders) == 1 and most >= least else None

    if who := best(lambda e: e.worst_rank - e.rank, 2):
        yield Award("Comeback", who.id, f"Climbed {who.worst_rank - who.rank} places")
    if who := best(lambda e: e.wins, 2):
        yield Award("On fire", who.id, f"Won {who.wins} rounds")
    if (win := cup.landslide) and cup.entrant(win.id):
        yield Award("Landslide", win.id, f"Won {win.title} by {win.margin}")
    if who := best(lambda e: e.places.count(2), 2):
        yield Award("So close", who.id, f"Came second {who.places.count(2)} times")
    if who := best(lambda e: e.gained, 1):
        yield Award("Big finish", who.id, f"Took {who.gained} points in the last round")
    steady = [entrant for entrant in people if len(entrant.places) >= 3]
    if (who := best(lambda e: len(cup.table) // 2 - max(e.places), 0)) in steady and who:
        yield Award("Rock steady", who.id, f"Never below place {max(who.places)}")
    if who := best(lambda e: e.wins * (e.rank > 3), 1):
        yield Award("Dark horse", who.id, "Won a round from off the podium")
    if (who := best(lambda e: e.rank, 2)) and who.rank == cup.table[-1].rank:
        rounds = "1 round" if len(who.places) == 1 else f"{len(who.places)} rounds"
        yield Award("Good sport", who.id, f"Came last, and kept going for {rounds}")
