"""The games that a cup offers next, with the faces of those who voted for each."""

from collections.abc import Callable
from functools import partial

from lanparty.protocol.cup import Choice, Cup
from lanparty.protocol.messages import RoomState
from lanparty.ui import widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.characters import draw_character
from lanparty.ui.drawing.theme import Colour, Rect, faded
from lanparty.ui.screens import festive
from lanparty.ui.screens.previews import Previews
from lanparty.ui.shell import Shell

DROP_S = 0.3
LAST_S = 1.2
"""The leader is shown as the winner for this long, though a vote may still turn it."""
FACE = 28


def leader(cup: Cup) -> int | None:
    """The choice that has the most votes, unless two are level."""
    votes = [index for _, index in cup.votes]
    return next((index for index in set(votes) if 2 * votes.count(index) > len(votes)), None)


class Ballot:
    def __init__(self, shell: Shell, vote: Callable[[int], None]) -> None:
        self._shell, self._vote = shell, vote
        self._previews = Previews(shell)
        self._cast_at: dict[tuple[int, int], float] = {}

    def draw(self, room: RoomState, cup: Cup, area: Rect) -> None:
        shell = self._shell
        if set(cup.votes) - self._cast_at.keys():
            shell.sound.play("vote")
        self._cast_at = {vote: self._cast_at.get(vote, shell.now) for vote in cup.votes}
        cards = area.columns(2, 20)
        if len(cup.choices) == 1:
            cards = [Rect.around(area.cx, area.cy, cards[0].w, area.h)]
        ahead = leader(cup)
        closing = cup.until is not None and cup.until - shell.host_time() <= LAST_S
        for index, (choice, card) in enumerate(zip(cup.choices, cards, strict=False)):
            votable = len(cup.choices) > 1 and not shell.big_screen
            action = partial(self._vote, index) if votable else None
            leads, won = index == ahead, index == ahead and closing
            fill = festive.GOLD if won else theme.ACCENT if leads else theme.RAISED
            widgets.surface(shell.gui, f"vote {index}", card, action, fill, 18)
            if leads:
                shell.canvas.sprite(card.inset(-2), festive.GOLD, 20, outline=5)
            side = min(card.h - 24, card.w * 0.28)
            picture = Rect(card.x + 12, card.y + 12, side, card.h - 24)
            self._previews.draw(choice.game, picture)
            words = Rect(card.x + side + 24, card.y + 10, card.w - side - 36, card.h - 18)
            ink = theme.STAGE if won else theme.TEXT
            self._draw_words(choice, words, ink)
            self._draw_voters(room, cup, index, words, ink)
            if leads:
                self._draw_ribbon("Next up!" if won else "Leading", picture)
            elif closing and ahead is not None:
                shell.canvas.layer()
                shell.canvas.sprite(card, faded(theme.STAGE, 0.65), 18)
            elif closing and len(cup.choices) > 1:
                self._draw_ribbon("Coin toss!", picture)

    def _draw_ribbon(self, text: str, picture: Rect) -> None:
        canvas, ribbon = self._shell.canvas, picture._replace(y=picture.bottom - 32, h=32)
        canvas.sprite(ribbon, theme.TEXT, 6)
        festive.shout(canvas, text, ribbon.inset(5), 24, theme.STAGE)

    def _draw_words(self, choice: Choice, area: Rect, ink: Colour) -> None:
        canvas, game = self._shell.canvas, self._shell.view.games.get(choice.game)
        title = game.title if game else choice.game
        size = 34 if canvas.measure(title, 34, "display") <= area.w else 26
        canvas.text(title, area.x, area.y + 17, size, ink, "display", width=area.w)
        goal = game.goal_with(choice.options) if game else ""
        lines = 2 if choice.twist else 3
        size = 17 if len(canvas.wrap(goal, 17, area.w)) <= lines else 14
        y = canvas.paragraph(goal, Rect(area.x, area.y + 36, area.w, 26 * lines + 8), size, ink)
        if choice.twist:
            size = 17 if canvas.measure(choice.twist, 17, "bold") <= area.w - 40 else 13
            width = min(area.w, canvas.measure(choice.twist, size, "bold") + 40)
            pill = Rect(area.x, y + 3, width, 26)
            canvas.sprite(pill, theme.STAGE, 13)
            festive.picture(canvas, "star", pill.x + 15, pill.cy, 16)
            x, gold = pill.x + 28, festive.GOLD
            canvas.text(choice.twist, x, pill.cy, size, gold, "bold", width=width - 34)

    def _draw_voters(self, room: RoomState, cup: Cup, index: int, area: Rect, ink: Colour) -> None:
        shell, characters = self._shell, room.characters()
        voters = [voter for voter, chosen in cup.votes if chosen == index]
        if not voters:
            return
        y = area.bottom - FACE * 0.6
        used = shell.canvas.text(str(len(voters)), area.right, y, 36, ink, "display", "right")
        step = min(FACE * 1.5, (area.w - used - FACE * 1.8) / max(1, len(voters) - 1))
        for place, voter in reversed(list(enumerate(v for v in voters if v in characters))):
            fallen = festive.progress(shell, shell.now - self._cast_at[voter, index], 0, DROP_S)
            x, at = area.x + FACE * 0.6 + step * place, y - 60 * (1 - fallen)
            ours = voter in shell.view.players.values()
            disc = Rect.around(x, at, FACE + 7, FACE + 7)
            shell.canvas.sprite(disc, theme.TEXT if ours else theme.STAGE)
            draw_character(shell.canvas, characters[voter], x, at, FACE)
