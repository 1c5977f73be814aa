"""The quick set of random evenings. `python -m tests.simulation` runs any number."""

import pytest
from msgspec.structs import replace

from lanparty.room import election
from lanparty.room.room import Room
from lanparty.room.rounds import Table
from tests.simulation.evening import Evening


@pytest.mark.parametrize("seed", range(60))
def test_the_room_survives_a_random_evening(seed):
    Evening(seed).play()


def test_a_seed_always_tells_the_same_story():
    first, second = Evening(7), Evening(7)
    first.play()
    second.play()
    assert first.world.story == second.world.story


def _forget_the_lock(state, heir, inherit=election.inherit):
    return inherit(replace(state, code=None), heir)


def _forget_the_score(table, settled, now, take_over=Table.take_over):
    take_over(table, None, now)


def _whisper_to_all(room, member, say, tell=Room._say):
    tell(room, member, replace(say, to=tuple(room._audience.links)))


def _reuse_ids(state, heir, inherit=election.inherit):
    return replace(inherit(state, heir), next_id=1)


@pytest.mark.parametrize(
    ("owner", "name", "broken", "complaint"),
    [
        (election, "yields", lambda own, rival, for_s: False, "the hosts are"),
        (election, "strength", lambda host: (host.epoch, -host.host), "took the room"),
        (election, "inherit", _forget_the_lock, "the code changed"),
        (election, "inherit", _reuse_ids, "went to"),
        (Table, "take_over", _forget_the_score, "lost points"),
        (Room, "_say", _whisper_to_all, "overheard"),
    ],
)
def test_the_checks_catch_code_that_is_broken(monkeypatch, owner, name, broken, complaint):
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(100):
            Evening(seed).play()
