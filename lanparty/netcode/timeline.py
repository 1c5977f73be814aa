"""The recent states and inputs of one match: put an input in the past, and it replays."""

from collections.abc import Iterator
from typing import Any

from lanparty.games.interface import Game, Input, State

REWIND_TICKS = 60
"""How late an input may be and still count at its own tick: 500 ms."""

_NO_INPUTS: dict[int, Input] = {}


class Timeline:
    """The input at a tick is used by the step that leads to that tick's state."""

    def __init__(self, game: Game[Any], tick: int, state: State) -> None:
        self._step = game.step
        self.base = tick
        """The oldest tick. Its state is final."""
        self._states = [state]
        self._inputs: dict[int, dict[int, Input]] = {}

    def put(self, tick: int, seat: int, point: Input) -> None:
        if tick > self.base and self.input_at(tick, seat) != point:
            self._inputs.setdefault(tick, {})[seat] = point
            del self._states[tick - self.base :]

    def input_at(self, tick: int, seat: int) -> Input | None:
        return self._inputs.get(tick, _NO_INPUTS).get(seat)

    def inputs(self) -> Iterator[tuple[int, int, Input]]:
        """Tick, seat and input of all that follows the base."""
        for tick in sorted(self._inputs):
            for seat, point in self._inputs[tick].items():
                yield tick, seat, point

    def state_at(self, tick: int) -> State:
        states = self._states
        for due in range(self.base + len(states), tick + 1):
            states.append(self._step(states[-1], self._inputs.get(due, _NO_INPUTS)))
        return states[max(0, tick - self.base)]

    def settle(self, tick: int) -> None:
        """Makes everything up to that tick final, and forgets what came before."""
        if tick > self.base:
            self.state_at(tick)
            del self._states[: tick - self.base]
            for past in range(self.base + 1, tick + 1):
                self._inputs.pop(past, None)
            self.base = tick
