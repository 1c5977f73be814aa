"""What members may ask of the table: seats, bots, options and the game."""

import pytest

from lanparty.protocol.messages import Play, Ready, SetBot, SetOption, Sit, SwitchGame
from tests.room.evening import Evening


def test_members_stand_sit_and_pick_a_seat():
    evening = Evening("quadpong", "AB")
    evening.send("A", Sit(watch=True))
    assert (evening.seats, evening.queue) == ("-B", "")
    evening.send("B", Sit(3))
    evening.send("A", Sit())
    assert evening.seats == "A--B"


def test_picking_a_bots_seat_swaps_with_it():
    evening = Evening("quadpong", "A")
    evening.send("A", SetBot(2, "hard"))
    evening.send("A", Sit(2))
    assert evening.seats == "*-A" and evening.state.seated()[0].bot == "hard"


def test_asking_twice_keeps_the_place_in_the_queue_and_watching_gives_it_up():
    evening = Evening("pong", "ABCD")
    evening.send("C", Sit())
    assert evening.queue == "CD"
    evening.send("C", Sit(watch=True))
    evening.send("C", Sit())
    assert evening.queue == "DC"


def test_standing_up_in_a_match_leaves_a_bot():
    evening = Evening("pong", "AB")
    evening.reach("playing")
    evening.send("A", Sit(watch=True))
    assert (evening.phase, evening.seats, evening.queue) == ("playing", "*B", "")


def test_the_owner_adds_tunes_and_removes_bots_and_the_last_one_starts_nothing():
    evening = Evening("pong", "A")
    evening.send("A", SetBot(1, "easy"))
    evening.wait(5)
    evening.send("A", SetBot(1, "hard"))
    assert evening.phase == "lobby" and evening.state.seated()[1].bot == "hard"
    evening.send("A", SetBot(1, None))
    assert evening.seats == "A"


@pytest.mark.parametrize(
    ("name", "message", "refusal"),
    [
        ("B", SetBot(3, "easy"), "Only the room's owner"),
        ("B", SwitchGame("pong"), "Only the room's owner"),
        ("W", Play(), "Only a seated player"),
        ("W", SetOption("seconds", 30), "Only a seated player"),
        ("A", SetOption("points", 5), "options are seconds"),
        ("A", SetOption("seconds", 0), "1 to 600"),
        ("A", SetBot(1, "easy"), "taken"),
        ("A", SetBot(4, "easy"), "no such seat"),
        ("A", Sit(1), "taken"),
        ("A", Sit(4), "no such seat"),
        ("A", SwitchGame("chess"), "The games are"),
    ],
)
def test_a_refused_request_says_why_and_changes_nothing(name, message, refusal):
    evening = Evening("quadpong", "AB")
    evening.join("W", watch=True)
    before = evening.state
    assert refusal in evening.send(name, message)
    assert evening.state == before


@pytest.mark.parametrize(
    "message", [SetOption("seconds", 30), Sit(2), SetBot(1, None), Ready(False), Play()]
)
def test_nothing_of_the_lobby_disturbs_a_match(message):
    evening = Evening("quadpong", "A")
    evening.send("A", Play())
    evening.reach("playing")
    before = evening.state
    evening.send("A", message)
    assert evening.state == before


def test_switching_the_game_keeps_everyone_in_order_and_starts_nothing():
    evening = Evening("pong", "ABCDEF")
    evening.join("W", watch=True)
    evening.reach("playing")
    for game, seats, queue in [("reddot", "ABCDEF", ""), ("quadpong", "ABCD", "EF")]:
        evening.send("A", SwitchGame(game))
        evening.wait(5)
        assert (evening.state.game, evening.phase) == (game, "lobby")
        assert (evening.seats, evening.queue) == (seats, queue)


def test_a_switch_seats_nobody_who_is_away():
    evening = Evening("reddot", "ABC")
    evening.lose("B")
    evening.send("A", SwitchGame("pong"))
    assert (evening.seats, evening.queue) == ("AC", "B")


def test_each_game_keeps_its_options_over_a_switch():
    evening = Evening("pong", "A", points=3)
    evening.send("A", SwitchGame("reddot"))
    assert evening.state.options == {"seconds": 40, "rounds": 3}
    evening.send("A", SwitchGame("pong"))
    assert evening.state.options == {"points": 3}
