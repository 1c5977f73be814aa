"""The record merges in any order, and fits its lines."""

from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from lanparty.protocol import framing
from lanparty.protocol.messages import Join, Keep, Member, RoomState, Successor
from lanparty.protocol.record import (
    MAX_BANS,
    MAX_LOCKS,
    MAX_PLAYERS,
    MAX_TALLIES,
    RECENT_MATCHES,
    Authority,
    Ban,
    Doubt,
    LockChoice,
    Player,
    Record,
    Tally,
    lacking,
    merge,
    pieces,
)
from lanparty.protocol.text import NAME_LIMIT, STATUS_LIMIT
from lanparty.protocol.values import MAX_ADDRESSES, MAX_MEMBERS, MAX_SUCCESSORS, Endpoint
from lanparty.room import state

# So few values that two records often hold versions of one entry.
small, word, flag = st.integers(0, 1), st.sampled_from("ab"), st.booleans()
authorities = st.builds(Authority, small, word)


def some(kind, *values):
    return st.lists(st.builds(kind, *values), max_size=4).map(tuple)


records = st.builds(
    Record,
    some(Player, word, word, small, small, flag, flag, st.none(), small),
    some(
        Tally,
        word,
        st.just("term"),
        small,
        small,
        st.tuples(small),
        flag,
        st.sampled_from(Doubt),
        flag,
    ),
    some(Ban, st.just("pest"), authorities, small, st.none() | word, st.none() | authorities),
    some(LockChoice, authorities, small, small, st.none() | word),
).map(lambda record: merge(record, Record()))


@given(records, records)
def test_merging_commutes(a, b):
    assert merge(a, b) == merge(b, a)


@given(records, records, records)
def test_merging_associates(a, b, c):
    assert merge(merge(a, b), c) == merge(a, merge(b, c))


@given(records, records)
def test_merging_again_changes_nothing(a, b):
    both = merge(a, b)
    assert merge(both, b) == merge(both, both) == both


@given(records, records)
def test_the_pieces_that_a_host_lacks_bring_it_everything_but_solo_tallies(host, ours):
    shared = replace(ours, tallies=tuple(tally for tally in ours.tallies if not tally.solo))
    merged = reduce(merge, pieces(lacking(host, ours)), host)
    assert merged == merge(host, shared)
    assert not list(pieces(lacking(merged, ours)))


def largest_room(name, address):
    """Every list is full, with keys, terms and codes as long as a host makes them."""
    at, keys = Endpoint((address,) * MAX_ADDRESSES, 65535), [f"{i:024}" for i in range(MAX_BANS)]
    by = [Authority(999, key) for key in keys]
    record = Record(
        tuple(
            Player(name, keys[i], 9000 + i, 999, True, True, at, 999) for i in range(MAX_PLAYERS)
        ),
        tuple(
            Tally(keys[i % MAX_PLAYERS], f"{i:08}", 999, 999, (2**31 - 1,) * RECENT_MATCHES, True)
            for i in range(MAX_TALLIES)
        ),
        tuple(Ban(keys[i], by[i], 999, address, by[0]) for i in range(MAX_BANS)),
        tuple(LockChoice(by[i], 999, 999, "CODE") for i in range(MAX_LOCKS)),
    )
    status = name[0] * STATUS_LIMIT
    members = tuple(
        Member(name, 9000 + i, status, None, key=keys[i], address=address)
        for i in range(MAX_MEMBERS)
    )
    line = (Successor(9000, at),) * MAX_SUCCESSORS
    return state.with_record(
        RoomState(name, "pong", "lobby", {"points": 3}, members, successors=line), record
    )


LARGEST = pytest.mark.parametrize(
    ("name", "address"),
    [("x" * NAME_LIMIT, "192.168.100.100"), ("🎉" * NAME_LIMIT, "192.168.100.100")],
    ids=["plain", "longest names"],
)


@LARGEST
def test_the_largest_room_fits_a_line_from_the_host(name, address):
    size = len(framing.encode(largest_room(name, address)))
    assert size <= framing.MAX_LINE_FROM_HOST


@LARGEST
def test_each_piece_of_the_largest_record_fits_a_line_to_the_host(name, address):
    record = largest_room(name, address).record
    lines = [framing.encode(Keep(piece)).rstrip() for piece in pieces(record)]
    size = max(map(len, lines))
    assert size <= framing.MAX_LINE_TO_HOST
    received = (framing.decode_to_host(line).record for line in lines)
    assert reduce(merge, received, Record()) == merge(record, Record())


@pytest.mark.parametrize("address", ["x" * 64, "\x01" * 8, "10.0.0.1\n"])
def test_an_endpoint_holds_only_numeric_addresses(address):
    join = Join(1, standby=Endpoint((address,), 1))
    with pytest.raises(framing.ProtocolError, match="Invalid JOIN"):
        framing.decode_to_host(framing.encode(join).rstrip())
