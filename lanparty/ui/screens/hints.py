"""Lines that several screens show: the goal, the queue, and the controls with the real keys."""

from lanparty.games.controls import Track
from lanparty.games.interface import Arena
from lanparty.protocol.messages import RoomState
from lanparty.storage.settings import Keys
from lanparty.ui.input.controls import rail_axes
from lanparty.ui.input.keynames import label
from lanparty.ui.shell import Shell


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


def _moves(keys: Keys, axes: tuple[int, int]) -> str:
    names: tuple[str, ...] = (keys.up, keys.left, keys.down, keys.right)
    if not all(axes):
        names = names[1::2] if axes[0] else names[::2]
    return "the arrows" if names == ("UP", "LEFT", "DOWN", "RIGHT") else "/".join(map(label, names))


def controls_line(shell: Shell, room: RoomState, arena: Arena | None, seat: int) -> str:
    game, controls, slot = shell.game(room), shell.controls, shell.seats()[seat]
    halves, player = controls.keys_of(slot), controls.players.get(slot)
    track = track_of(arena, seat) if arena else None
    axes = rail_axes(track, view_turn(shell, arena)) if arena and track else (1, 1)
    moves = [_moves(keys, axes) for keys in halves]
    presses = [label(keys.press) for keys in halves[:1]]
    if slot == 0:
        moves, presses = ["the mouse", *moves], ["Click", *presses]
    if (slot and not halves) or (slot == 0 and player and player.device):
        moves, presses = [*moves, "the stick"], [*presses, "A"]
    verb = {"rail": "Move", "point": "Aim", "stick": "Run"}[game.control]
    if game.control == "stick" and slot == 0:
        moves[0] = "the mouse (point where to go)"
    line = f"{verb} with {_either(moves)}."
    return f"{line} {_either(presses)} {game.press_verb}." if game.press_verb else line


def _either(choices: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(choices[:-1]), choices[-1])))
