"""Who is in a room: ids, the owner, guests and the standings."""

from msgspec.structs import replace

from lanparty.protocol.messages import MAX_STANDINGS, Play, SwitchGame
from lanparty.protocol.values import Placing
from lanparty.room.state import Roster
from tests.room.evening import Evening


def test_an_id_is_never_used_again():
    evening = Evening("pong", "AB")
    evening.leave("B")
    evening.join("C")
    assert len(set(evening.ids.values())) == 3


def test_the_longest_present_person_owns_the_room_before_any_program_or_guest():
    evening = Evening("reddot")
    evening.join("P", auto=True)
    evening.join("A")
    evening.join("G", sponsor=evening.tokens["A"])
    evening.join("B")
    for owner, goes in (("A", evening.lose), ("B", evening.leave), ("P", evening.leave)):
        assert evening.state.owner == evening.ids[owner]
        goes(owner)


def test_guests_take_seats_and_leave_with_their_laptop():
    evening = Evening("quadpong", "AB")
    for guest in "GH":
        evening.join(guest, sponsor=evening.tokens["B"])
    evening.reach("playing")
    assert evening.seats == "ABGH"
    evening.leave("B")
    assert evening.seats == "A***"


def test_standings_run_over_all_games_and_outlast_a_leaver():
    evening = Evening("pong", "AB", points=2)
    evening.win("B")
    evening.send("A", SwitchGame("reddot"))
    evening.send("A", Play())
    evening.win("B")
    evening.leave("B")
    standings = [(row.name, row.wins, row.played) for row in evening.state.standings]
    assert standings == [("B", 2, 2), ("A", 0, 2)]


def test_a_player_who_left_and_came_back_goes_on_in_the_same_row():
    evening = Evening("pong", "AB", points=2)
    evening.win("B")
    evening.leave("B")
    evening.join("B")
    evening.yes("AB")
    evening.win("B")
    standings = [(row.id, row.wins, row.played) for row in evening.state.standings]
    assert standings == [(evening.ids["B"], 2, 2), (evening.ids["A"], 0, 2)]


def test_namesakes_keep_their_own_rows_and_are_told_apart_when_one_is_gone():
    roster = Roster(Evening().state)
    stayer, leaver = roster.add("Yak"), roster.add("Yak")
    roster.count_result(
        (Placing("Yak", leaver.id, 0, 1, won=True), Placing("Yak", stayer.id, 1, 0))
    )
    assert [(row.id, row.wins) for row in roster.standings()] == [(leaver.id, 1), (stayer.id, 0)]
    room = replace(Evening().state, members=(stayer,))
    assert room.labels() == {1: "Yak"}
    assert room.labels(*roster.standings()) == {1: "Yak #1", 2: "Yak #2"}


def test_full_standings_forget_the_weakest_of_those_who_left():
    roster = Roster(Evening().state)
    stayer = roster.add("Stays")
    for number in range(2 * MAX_STANDINGS):
        visitor = roster.add(f"Visitor {number}")
        won = Placing(visitor.name, visitor.id, 1, 0, won=number == 0)
        roster.count_result((Placing(stayer.name, stayer.id, 0, 0), won))
        roster.remove(visitor.id)
    rows = roster.standings()
    assert (len(rows), rows[0].wins, rows[-1].id) == (MAX_STANDINGS, 1, stayer.id)


def test_a_match_with_no_rival_is_no_win():
    evening = Evening("reddot", "A", seconds=20, rounds=1)
    evening.send("A", Play())
    evening.win("A")
    assert evening.state.standings == ()


def test_an_empty_room_keeps_its_standings_for_an_hour():
    evening = Evening("pong", "AB", points=2)
    evening.win("B")
    for name in "AB":
        evening.leave(name)
    for minutes, rows in ((59, 2), (2, 0)):
        evening.now += 60 * minutes
        evening.wait(2)
        assert len(evening.state.standings) == rows
