"""Reactions: who may throw them, who sees them, and how many."""

from lanparty.protocol import limits
from lanparty.protocol.messages import React, Reaction
from tests.room.evening import Evening


def watched_match(watchers):
    evening = Evening("pong", "AB")
    for name in watchers:
        evening.join(name, cards=True, watch=True)
    evening.reach("playing")
    return evening


def test_a_watchers_reaction_reaches_every_screen_and_a_players_none():
    evening = watched_match("CD")
    evening.send("A", React(1))
    evening.send("C", React(2))
    assert evening.heard("C", Reaction) == evening.heard("D", Reaction) == [Reaction(3, 2)]
    assert evening.heard("A", Reaction) == []  # a script has no screen


def test_one_watcher_and_all_together_are_held_to_their_limits():
    evening = watched_match("CDEFGHIJ")
    for _ in range(20):
        evening.send("C", React(0))
    assert len(evening.heard("D", Reaction)) == limits.REACTIONS[1]
    for name in "DEFGHIJ" * 20:
        evening.send(name, React(0))
    assert len(evening.heard("D", Reaction)) == limits.REACTIONS_A_ROOM[1]
