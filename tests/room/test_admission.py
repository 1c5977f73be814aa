"""The lock, its code, and bans."""

from random import Random

import pytest

from lanparty.protocol.messages import Member, RoomState
from lanparty.protocol.record import MAX_BANS
from lanparty.room.admission import CODE_LETTERS, LONGEST_WAIT_S, WRONG_GUESSES_A_MINUTE, Door


@pytest.fixture
def door():
    locked = Door(RoomState("Den", "pong", "lobby", {"points": 3}, ()), Random(1))
    locked.lock(True)
    return locked


def test_a_code_is_four_plain_letters_and_lasts_until_the_room_is_unlocked(door):
    code = door.code
    assert len(code) == 4 and set(code) <= set(CODE_LETTERS)
    door.lock(True)
    assert door.code == code
    door.lock(False)
    assert door.refusal("10.0.0.1", None, 0) is None
    door.lock(True)
    assert door.code != code


def test_a_code_may_be_typed_in_lower_case_and_with_spaces(door):
    assert door.refusal("10.0.0.1", f" {'-'.join(door.code.lower())} ", 0) is None


def test_coming_without_a_code_is_no_guess(door):
    for _ in range(50):
        assert "locked" in door.refusal("10.0.0.1", None, 0).reason
    assert door.refusal("10.0.0.1", door.code, 0) is None


def test_after_three_wrong_codes_even_the_right_one_waits_but_only_for_that_address(door):
    for _ in range(3):
        assert door.refusal("10.0.0.1", "1111", 0).reason == "That code is wrong."
    assert door.refusal("10.0.0.1", door.code, 0).reason == "Too many wrong codes. Wait 2 s."
    assert door.refusal("10.0.0.2", door.code, 0) is None
    assert door.refusal("10.0.0.1", door.code, 2) is None


def guesses_in_ten_minutes(door, address_at):
    answers = (door.refusal(address_at(n), "1111", n / 2).reason for n in range(1200))
    return sum(answer == "That code is wrong." for answer in answers)


def test_one_address_gets_about_two_guesses_a_minute(door):
    assert guesses_in_ten_minutes(door, lambda n: "10.0.0.1") <= 7 + 600 / LONGEST_WAIT_S


def test_many_addresses_together_are_slowed_too(door):
    guesses = guesses_in_ten_minutes(door, lambda n: f"10.0.{n // 250}.{n % 250}")
    assert guesses == 10 * WRONG_GUESSES_A_MINUTE


def test_a_ban_outranks_the_code_and_the_oldest_bans_make_room(door):
    for number in range(MAX_BANS + 1):
        door.ban(Member("Pest", number, "", None), f"10.0.{number // 250}.{number % 250}")
    assert door.refusal("10.0.0.1", door.code, 0).cause == "kicked"
    assert door.refusal("10.0.0.0", door.code, 0) is None
