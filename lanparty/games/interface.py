"""What a game declares, and the values that all games share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from lanparty.games.scene import Cue, Scene

TICKS_PER_S = 120
BOT_EVERY_TICKS = 2
MAX_SEATS = 16
PAUSED = -1

Skill = Literal["easy", "normal", "hard"]
SKILLS: tuple[Skill, ...] = ("easy", "normal", "hard")

# States arrive from other machines, so every number in one has bounds.
Seat = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Count = Annotated[int, Meta(ge=0, lt=2**32)]
Score = Annotated[int, Meta(gt=-(10**6), lt=10**6)]
Units = Annotated[float, Meta(ge=-1e5, le=1e5)]


class Input(Struct, frozen=True):
    """A point in field units, y down."""

    x: float
    y: float
    press: bool = False


Inputs = Mapping[int, Input]


class State(Struct, frozen=True, kw_only=True):
    scores: Annotated[tuple[Score, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    rng: Count
    age: Count = 0  # ticks played, without countdowns and pauses
    wait: Annotated[int, Meta(ge=PAUSED, le=60 * TICKS_PER_S)] = 0  # ticks until play goes on
    cues: Annotated[tuple[Cue, ...], Meta(max_length=8)] = ()  # a change is sent at once


def count_down(wait: int) -> int:
    return wait - 1 if wait > 0 else wait


def leaders(scores: tuple[int, ...], seats: tuple[int, ...] | range) -> tuple[int, ...]:
    best = max(scores[seat] for seat in seats)
    return tuple(seat for seat in seats if scores[seat] == best)


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    default: int
    minimum: int
    maximum: int
    step: int = 1

    def allows(self, value: int) -> bool:
        return self.minimum <= value <= self.maximum


@dataclass(frozen=True)
class Approach:
    """The seat whose paddle decides the ball's fate next, and how soon."""

    seat: int
    ticks: float


S = TypeVar("S", bound=State)


def _never(state: State) -> bool:
    return False


@dataclass(frozen=True)
class Game(Generic[S]):
    key: str
    title: str
    goal: str
    """One line, shown before the start. `{option}` stands for that option's value."""
    seats: int
    min_seats: int
    """Play fills this many seats with bots."""
    field: float
    """The side of the square field."""
    options: tuple[Option, ...]
    state_type: type[S]
    start: Callable[[Mapping[str, int], tuple[int, ...], int], S]
    """(options, the seats in play, seed)"""
    step: Callable[[S, Inputs], S]
    """One tick on. It gets only the inputs that are new. While `wait` isn't 0, nothing scores."""
    result: Callable[[S], tuple[int, ...] | None]
    """The winning seats, once the match is over."""
    scene: Callable[[S], Scene]
    bot: Callable[[S, int, Skill], Input | None]
    """Asked every BOT_EVERY_TICKS ticks."""
    key_speed: float
    """Units a second at which keys and gamepads steer the point."""
    steered: bool = False
    """Whether the point matters between presses."""
    press_verb: str | None = None
    """What a press does, for the hint."""
    seat_names: tuple[str, ...] = ()
    at_break: Callable[[S], bool] = _never
    """Whether a newcomer may take over from a bot now."""
    approach: Callable[[S], Approach | None] = lambda state: None

    @property
    def starts_when_full(self) -> bool:
        return self.min_seats == self.seats

    @property
    def has_breaks(self) -> bool:
        return self.at_break is not _never

    def default_options(self) -> dict[str, int]:
        return {option.key: option.default for option in self.options}

    def allows(self, options: Mapping[str, int]) -> bool:
        return all(option.allows(options.get(option.key, -1)) for option in self.options)

    def option(self, key: str) -> Option | None:
        return next((option for option in self.options if option.key == key), None)
