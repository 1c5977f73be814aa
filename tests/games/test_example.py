"""The first release's example game works unchanged."""

import sys
from pathlib import Path
from types import ModuleType

import pytest

from lanparty.games import GAMES
from lanparty.games.testing import RULES
from lanparty.protocol import framing
from lanparty.protocol.messages import Play, SetBot, SwitchGame
from tests.room.evening import Evening

FIRST = Path(__file__).parents[1] / "fixtures" / "example-game-v1.txt"


@pytest.fixture
def example(monkeypatch):
    source = FIRST.read_text(encoding="utf-8")
    module = ModuleType("chase")
    monkeypatch.setitem(sys.modules, "chase", module)
    exec(compile(source, FIRST, "exec"), module.__dict__)
    monkeypatch.setitem(GAMES, module.GAME.key, module.GAME)
    return module.GAME


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.__name__)
def test_the_example_keeps_the_contract(example, rule):
    rule(example)


def test_a_room_plays_the_example_to_the_end_and_again(example):
    evening = Evening("pong", "A")
    evening.send("A", SwitchGame(example.key))
    evening.send("A", SetBot(3, "hard"))
    evening.send("A", Play())
    evening.reach("over")
    assert [(p.seat, p.score, p.won) for p in evening.state.result] == [
        (3, 15, True),
        (0, 0, False),
    ]
    decoder = framing.HostDecoder()
    for message in (evening.state, evening.snapshot):
        assert decoder.decode(framing.encode(message).rstrip()) == message
    evening.yes("A")
    evening.reach("playing", within_s=2)
