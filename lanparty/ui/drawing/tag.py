"""A name on the field."""

from typing import NamedTuple

from lanparty.ui.drawing import theme
from lanparty.ui.drawing.canvas import Canvas
from lanparty.ui.drawing.theme import Colour, Rect, faded


class Tag(NamedTuple):
    name: str
    colour: Colour = theme.TEXT
    size: float = 15
    longest: float = 130
    gap: float = 35
    """From a disc's rim to the tag's middle."""

    def width(self, canvas: Canvas) -> float:
        return min(canvas.measure(self.name, self.size, "bold"), self.longest) + 18

    def draw(self, canvas: Canvas, x: float, y: float, bare: bool = False) -> None:
        if not bare:
            canvas.sprite(Rect.around(x, y, self.width(canvas), self.size + 8), self.colour)
        ink = faded(self.colour, 0.75) if bare else theme.STAGE
        canvas.text(self.name, x, y, self.size, ink, "bold", "centre", self.longest)
