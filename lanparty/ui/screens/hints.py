"""Lines that several screens show: the goal, the queue, and the controls with the real keys."""

from typing import NamedTuple

from lanparty.games.controls import Track
from lanparty.games.interface import Arena
from lanparty.games.looks import mood_of
from lanparty.protocol.messages import RoomState
from lanparty.storage.settings import Keys
from lanparty.ui.drawing import theme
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


def track_of(arena: Arena, seat: int) -> Track | None:
    track = arena.tracks[seat] if seat < len(arena.tracks) else None
    return None if track and 0 < abs(track.radius) < 1e-3 else track  # its angles overflow


def view_turn(shell: Shell, arena: Arena) -> float:
    """The field turns only for a player who has the screen alone."""
    seats = list(shell.seats())
    return arena.views[seats[0]] if len(seats) == 1 and seats[0] < len(arena.views) else 0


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
    axes = rail_axes(track, view_turn(shell, arena)) if arena and track else (1, 1)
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
    line = f"{VERBS[game.control]} with {_either(moves)}."
    return f"{line} {_either(presses)} {game.press_verb}." if game.press_verb else line


def _either(choices: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(choices[:-1]), choices[-1])))
