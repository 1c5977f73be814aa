"""Who hosts next, and which of two hosts yields."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from lanparty.protocol.messages import Info, Member, RoomState, Standby, Successor
from lanparty.protocol.values import Endpoint
from lanparty.room.election import PATIENCE_S, RECENTLY_HEARD_S, Candidate, choose, proof, yields
from lanparty.room.lifecycle import inherit

ANSWERS = Standby("room")
LONG_S = RECENTLY_HEARD_S + 1


def host(**fields):
    return replace(Info(1, "room", "Den", "pong", "lobby", 0, 2, False, peers=1, host=1), **fields)


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        (host(peers=0, host=0), host(alone=True, epoch=9, revision=99)),
        (host(peers=3, host=5), host(peers=2, epoch=9)),
        (host(alone=True, host=5, kicked=(1,)), host(peers=9, epoch=9)),
        (host(peers=1), host(wary=True, peers=2, epoch=1)),
        (host(wary=True, peers=2, epoch=1), host(peers=1, epoch=1)),
        (host(epoch=2, host=5), host(epoch=1)),
        (host(host=2), host(host=3, revision=99)),
        (host(alone=True, revision=8, host=3), host(alone=True, revision=7, host=2)),
    ],
    ids=[
        "not alone",
        "more peers",
        "has kicked the other",
        "older than a wary one",
        "wary of older ones only",
        "higher epoch",
        "lower id",
        "both alone: knows more",
    ],
)
def test_the_weaker_host_yields(winner, loser):
    assert yields(loser, winner, LONG_S)
    assert not yields(winner, loser, LONG_S)


small = st.integers(0, 3)
flag, ids = st.booleans(), st.tuples(small)
hosts = st.builds(
    host, peers=small, epoch=small, host=small, alone=flag, revision=small, wary=flag, kicked=ids
)


@given(hosts, hosts)
def test_of_two_hosts_exactly_one_yields(one, other):
    if (one.epoch, one.host) != (other.epoch, other.host):
        assert yields(one, other, LONG_S) != yields(other, one, LONG_S)


def test_an_older_host_must_stay_stronger_for_longer_than_it_trusts_a_silent_peer():
    woken = host(peers=4)
    assert not yields(host(peers=3, epoch=1), woken, RECENTLY_HEARD_S)
    assert yields(host(peers=3, epoch=1), woken, LONG_S)
    assert yields(host(epoch=1, alone=True), woken, 0)


def test_a_peer_follows_the_strongest_host_wherever_it_stands_in_line():
    candidates = [
        Candidate(None, pending=True, in_line=True, ahead=True),
        Candidate(host(peers=1), pending=False, in_line=True, ahead=True),
        Candidate(host(peers=2), pending=False),
    ]
    assert choose(candidates, 0) == 2


def test_a_lone_host_is_followed_only_if_it_was_in_line():
    assert choose([Candidate(host(alone=True), pending=False, in_line=True)], 0) == 0
    assert choose([Candidate(host(alone=True), pending=False)], 0) == "promote"


@pytest.mark.parametrize(
    ("candidate", "choice"),
    [
        (Candidate(ANSWERS, pending=False, in_line=True, ahead=True), "wait"),
        (Candidate(None, pending=True, in_line=True, ahead=True), "wait"),
        (Candidate(None, pending=True, in_line=True), "wait"),
        (Candidate(None, pending=False, in_line=True, ahead=True), "promote"),
        (Candidate(ANSWERS, pending=False, in_line=True), "promote"),
    ],
)
def test_a_peer_waits_for_answers_and_for_the_living_ahead_but_not_for_ever(candidate, choice):
    assert choose([candidate], 0) == choice
    assert choose([candidate], PATIENCE_S) == "promote"


def test_one_behind_who_still_seeks_saves_the_wait_for_the_others_behind():
    slow = Candidate(None, pending=True, in_line=True)
    seeking = Candidate(ANSWERS, pending=False, in_line=True)
    settled = Candidate(Standby("room", Endpoint(("10.0.0.9",), 1)), pending=False, in_line=True)
    assert choose([slow, seeking], 0) == "promote"
    assert choose([slow, settled], 0) == "wait"
    assert choose([Candidate(None, pending=True, ahead=True), seeking], 0) == "wait"


def test_each_heir_begins_a_new_epoch_with_ids_of_its_own():
    members = tuple(Member("Ada", i, "", None, deadline=99.0) for i in (1, 2, 3, 4))
    line = tuple(Successor(i, Endpoint((f"10.0.0.{i}",), 1)) for i in (2, 3))
    state = RoomState(
        "Den", "pong", "lobby", {"points": 3}, members, host=1, next_id=5, successors=line
    )
    rooms = [inherit(state, heir) for heir in (2, 3, 4)]
    assert [(room.host, room.epoch, room.next_id) for room in rooms] == [
        (2, 1, 15),
        (3, 1, 25),
        (4, 1, 35),
    ]
    assert not any(member.deadline for member in rooms[0].members)  # they were on the old clock


def test_a_proof_holds_for_one_secret_challenge_and_claim():
    proofs = {
        proof(host(), "secret", "a"),
        proof(host(), "guess", "a"),
        proof(host(), "secret", "b"),
        proof(host(peers=9), "secret", "a"),
        proof(host(epoch=9), "secret", "a"),
        proof(host(room="other"), "secret", "a"),
    }
    assert len(proofs) == 6
    assert proof(host(), "secret", "a") in proofs
