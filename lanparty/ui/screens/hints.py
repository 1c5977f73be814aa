"""Lines that several screens show: the goal, the queue, and the controls with the real keys."""

from functools import cache
from typing import Any

from lanparty.games import GAMES
from lanparty.games.interface import Game
from lanparty.games.scene import Shape
from lanparty.protocol.messages import RoomState
from lanparty.storage.settings import Keys
from lanparty.ui.input.controls import Controls
from lanparty.ui.input.keynames import label


def goal(room: RoomState) -> str:
    return GAMES[room.game].goal.format_map(room.options)


def queue(room: RoomState) -> str:
    labels = room.labels()
    return ", ".join(labels[member.id] for member in room.waiting())


@cache
def _paddle(game_key: str, seat: int) -> Shape | None:
    game = GAMES[game_key]
    state = game.start(game.default_options(), tuple(range(game.seats)), 0)
    paddles = (s for s in game.scene(state).shapes if s.role == "paddle" and s.paint == seat)
    return next(paddles, None)


def _moves(game: Game[Any], seat: int, keys: Keys) -> str:
    names: tuple[str, ...] = (keys.up, keys.left, keys.down, keys.right)
    if paddle := _paddle(game.key, seat):
        names = names[1::2] if paddle.width > paddle.height else names[::2]
    return "the arrows" if names == ("UP", "LEFT", "DOWN", "RIGHT") else "/".join(map(label, names))


def controls_line(game: Game[Any], controls: Controls, slot: int, seat: int) -> str:
    halves, player = controls.keys_of(slot), controls.players.get(slot)
    moves = [_moves(game, seat, keys) for keys in halves]
    presses = [label(keys.press) for keys in halves[:1]]
    if slot == 0:
        moves, presses = ["the mouse", *moves], ["Click", *presses]
    if (slot and not halves) or (slot == 0 and player and player.device):
        moves, presses = [*moves, "the stick"], [*presses, "A"]
    line = f"Move with {_either(moves)}."
    return f"{line} {_either(presses)} {game.press_verb}." if game.press_verb else line


def _either(choices: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(choices[:-1]), choices[-1])))
