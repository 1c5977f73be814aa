"""Which device steers which of the laptop's players. No window is needed."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from lanparty.games.controls import Input
from lanparty.games.scene import Shape
from lanparty.storage.settings import Keys

MAX_PLAYERS = 4
DEAD_ZONE = 0.22
LEAD_S = 0.05
"""How far a steered point may run ahead of its paddle."""
RIGHT_KEYS = "right keys"


@dataclass
class LocalPlayer:
    """One player's devices and point."""

    device: Hashable | None = None
    """A gamepad or RIGHT_KEYS. The first player has the mouse and all free keys besides."""
    point: Input | None = None
    by_mouse: bool = False


@dataclass
class _Pad:
    tilts: dict[str, tuple[float, float]] = field(default_factory=dict)  # by stick, y down


class Controls:
    def __init__(self, left: Keys, right: Keys) -> None:
        self.left, self.right = left, right
        self.players = {0: LocalPlayer()}
        """By slot."""
        self._held: set[str] = set()
        self._tapped: set[str] = set()  # so that a tap between two frames isn't lost
        self._pads: dict[Hashable, _Pad] = {}

    def slot_of(self, device: Hashable) -> int | None:
        return next(
            (slot for slot, player in self.players.items() if player.device == device), None
        )

    def add_player(self, device: Hashable) -> int | None:
        """The new slot, unless the laptop is full."""
        slot = next((slot for slot in range(MAX_PLAYERS) if slot not in self.players), None)
        if slot is not None:
            self.players[slot] = LocalPlayer(device)
        return slot

    def adopt(self, pad: Hashable) -> int | None:
        """Gives a gamepad to a further player whose own was unplugged."""
        slot = next(
            (slot for slot, player in self.players.items() if slot and not player.device), None
        )
        if slot is not None:
            self.players[slot].device = pad
        return slot

    def unplug(self, pad: Hashable) -> int | None:
        self._pads.pop(pad, None)
        slot = self.slot_of(pad)
        if slot is not None:
            self.players[slot].device = None
        return slot

    def is_game_key(self, name: str) -> bool:
        return any(
            name in (k.up, k.down, k.left, k.right, k.press) for k in (self.left, self.right)
        )

    def key_down(self, name: str) -> int | None:
        """Returns the slot whose press key it is, if any."""
        self._held.add(name)
        self._tapped.add(name)
        if name == self.right.press:
            return self.slot_of(RIGHT_KEYS) or 0
        return 0 if name == self.left.press else None

    def key_up(self, name: str) -> None:
        self._held.discard(name)

    def release_keys(self) -> None:
        self._held.clear()
        self._tapped.clear()

    def tilt(self, pad: Hashable, stick: str, x: float, y: float) -> None:
        self._pads.setdefault(pad, _Pad()).tilts[stick] = (_past_dead_zone(x), _past_dead_zone(y))

    def point_with_mouse(self, point: Input) -> None:
        self.players[0].point, self.players[0].by_mouse = point, True

    def keys_of(self, slot: int) -> list[Keys]:
        right_slot = self.slot_of(RIGHT_KEYS) or 0
        return [keys for keys, owner in ((self.left, 0), (self.right, right_slot)) if owner == slot]

    def _direction(self, slot: int) -> tuple[float, float]:
        down = self._held | self._tapped
        ways: list[tuple[float, float]] = [
            ((k.right in down) - (k.left in down), (k.down in down) - (k.up in down))
            for k in self.keys_of(slot)
        ]
        if pad := self._pads.get(self.players[slot].device):
            ways += pad.tilts.values()
        x, y = (max(-1.0, min(sum(way[axis] for way in ways), 1.0)) for axis in (0, 1))
        return x, y

    def steer(
        self, slot: int, paddle: Shape | None, field: float, speed: float, dt: float
    ) -> Input:
        """Moves a player's point by what is held, and returns it."""
        player, (dx, dy) = self.players[slot], self._direction(slot)
        point = player.point or Input(field / 2, field / 2)
        if dx or dy:
            if paddle:
                if player.by_mouse:
                    point = Input(paddle.x, paddle.y)
                lead = speed * LEAD_S
                point = Input(
                    _near(point.x, paddle.x, dx, lead), _near(point.y, paddle.y, dy, lead)
                )
            x, y = point.x + dx * speed * dt, point.y + dy * speed * dt
            player.point = point = Input(max(0, min(x, field)), max(0, min(y, field)))
            player.by_mouse = False
        return point

    def end_frame(self) -> None:
        self._tapped.clear()


def _near(value: float, paddle: float, way: float, lead: float) -> float:
    """A point that ran past its paddle's stop must not make the paddle slow to turn back."""
    return paddle if (value - paddle) * way < 0 else max(paddle - lead, min(value, paddle + lead))


def _past_dead_zone(tilt: float) -> float:
    size = min(1, max(0, abs(tilt) - DEAD_ZONE) / (0.9 - DEAD_ZONE))
    return size if tilt > 0 else -size
