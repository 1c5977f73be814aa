"""Lines that several screens show: the goal, the queue, and the controls with the real keys."""

from typing import NamedTuple

from lanparty.games.interface import Arena
from lanparty.games.looks import mood_of
from lanparty.protocol.messages import RoomState
from lanparty.storage.settings import Keys
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.field import track_of, view_turn
from lanparty.ui.grammar import listed
from lanparty.ui.input.controls import rail_axes
from lanparty.ui.input.keynames import label
from lanparty.ui.shell import Shell

VERBS = {"rail": "Move", "point": "Aim", "stick": "Run"}
ARROWS = ("↑", "←", "↓", "→")


def glow(room: RoomState) -> theme.Colour:
    return theme.paint(mood_of(room.game).glow)


def goal(shell: Shell, room: RoomState) -> str:
    return shell.game(room).goal_with(room.options)


def queue(room: RoomState) -> str:
    labels = room.labels()
    return ", ".join(labels[member.id] for member in room.waiting())


class Devices(NamedTuple):
    """What one player of this laptop plays with."""

    mouse: bool
    moves: list[tuple[str, ...]]
    """For each half of the keyboard, the labels of the keys that move in this game."""
    press: str | None
    pad: bool


def _moves(keys: Keys, axes: tuple[int, int]) -> tuple[str, ...]:
    names: tuple[str, ...] = (keys.up, keys.left, keys.down, keys.right)
    if not all(axes):
        names = names[1::2] if axes[0] else names[::2]
    return tuple(map(label, names))


def devices(shell: Shell, arena: Arena | None, seat: int) -> Devices:
    controls, slot = shell.controls, shell.seats()[seat]
    halves, player = controls.keys_of(slot), controls.players.get(slot)
    track = track_of(arena, seat) if arena else None
    axes = rail_axes(track, view_turn(arena, shell.seats())) if arena and track else (1, 1)
    return Devices(
        mouse=slot == 0,
        moves=[_moves(keys, axes) for keys in halves],
        press=label(halves[0].press) if halves else None,
        pad=not halves if slot else bool(player and player.device),
    )


def controls_line(shell: Shell, room: RoomState, arena: Arena | None, seat: int) -> str:
    game, has = shell.game(room), devices(shell, arena, seat)
    moves = ["the arrows" if keys == ARROWS else "/".join(keys) for keys in has.moves]
    presses = [has.press] if has.press else []
    if has.mouse:
        how = " (point where to go)" if game.control == "stick" else ""
        moves, presses = [f"the mouse{how}", *moves], ["Click", *presses]
    if has.pad:
        moves, presses = [*moves, "the stick"], [*presses, "A"]
    line = f"{VERBS[game.control]} with {listed(moves, 'or')}."
    return f"{line} {listed(presses, 'or')} {game.press_verb}." if game.press_verb else line
