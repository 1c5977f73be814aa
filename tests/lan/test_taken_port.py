"""Joining by a bare address when the room is not on the default port."""

import pytest

from tests.support.waiting import until


def serve(programs, on, *arguments):
    return programs.start("serve", "--game", "pong", *arguments, on=on).port()


def joined_at(programs, on, address):
    bot = programs.start("bot", address, "--json", on=on)
    return until(lambda: bot.events("joined"), "the bot to join")[0]["address"]


@pytest.mark.parametrize("manner", ["refusing", "silent", "garbage"])
def test_a_room_on_a_spare_port_is_found_without_multicast(lan, programs, neighbour, manner):
    neighbour(lan.host(1), "holders", manner, 2)
    lan.loss(1, 100, "udp dport 5353")
    assert serve(programs, lan.host(1)) == 56533
    assert joined_at(programs, lan.host(2), "10.77.0.1") == "10.77.0.1:56533"


@pytest.mark.parametrize("manner", ["refusing", "silent", "garbage"])
def test_a_room_on_a_random_port_is_found_by_mdns(lan, programs, neighbour, manner):
    neighbour(lan.host(1), "holders", manner, 5)
    port = serve(programs, lan.host(1))
    assert joined_at(programs, lan.host(2), "10.77.0.1") == f"10.77.0.1:{port}"


def test_the_room_on_the_default_port_comes_first(lan, programs):
    assert [serve(programs, lan.host(1)) for _ in range(2)] == [56531, 56532]
    assert joined_at(programs, lan.host(2), "10.77.0.1") == "10.77.0.1:56531"


@pytest.mark.parametrize(
    ("typed", "tried"), [("10.77.0.1:4000", "10.77.0.1:4000"), ("10.77.0.3", "10.77.0.3:56531")]
)
def test_neither_another_port_nor_another_machine_leads_to_the_room(lan, programs, typed, tried):
    serve(programs, lan.host(1), "--port", 56532)
    lan.host(3)
    bot = programs.start("bot", typed, on=lan.host(2))
    assert bot.wait() == 1
    assert f"Nothing is hosted at {tried}." in bot.stderr
