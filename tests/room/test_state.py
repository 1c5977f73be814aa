"""Who is in a room: ids, the owner and guests."""

from tests.room.evening import Evening


def test_an_id_is_never_used_again():
    evening = Evening("pong", "AB")
    evening.leave("B")
    evening.join("C")
    assert len(set(evening.ids.values())) == 3


def test_the_senior_person_owns_the_room_before_any_program_or_guest():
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


def test_the_senior_owns_the_room_again_after_an_outage_but_not_after_a_goodbye():
    evening = Evening("reddot", "AB")
    evening.lose("A")
    evening.wait(120)
    evening.join("A")
    assert evening.state.owner == evening.ids["A"]
    evening.leave("A")
    evening.join("A")
    assert evening.state.owner == evening.ids["B"]
