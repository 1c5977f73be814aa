"""The games that a cup offers next, with the faces of those who voted for each."""

import math
from collections.abc import Callable
from functools import partial

from lanparty.games.looks import mood_of
from lanparty.protocol.cup import Choice, Cup
from lanparty.protocol.messages import RoomState
from lanparty.ui import widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.characters import draw_character
from lanparty.ui.drawing.theme import Rect, faded, mixed
from lanparty.ui.screens import festive, previews
from lanparty.ui.shell import Shell

DROP_S = 0.3
FACE, SMALL_FACE = 40, 26


class Ballot:
    def __init__(self, shell: Shell, vote: Callable[[int], None]) -> None:
        self._shell, self._vote = shell, vote
        self._cast_at: dict[tuple[int, int], float] = {}

    def draw(self, room: RoomState, cup: Cup, area: Rect) -> None:
        shell = self._shell
        if set(cup.votes) - self._cast_at.keys():
            shell.sound.play("vote")
        self._cast_at = {vote: self._cast_at.get(vote, shell.now) for vote in cup.votes}
        cards = area.columns(2, 20)
        if len(cup.choices) == 1:
            cards = [Rect.around(area.cx, area.cy, cards[0].w, area.h)]
        for index, (choice, card) in enumerate(zip(cup.choices, cards, strict=False)):
            voters = [voter for voter, chosen in cup.votes if chosen == index]
            votable = len(cup.choices) > 1 and not shell.big_screen
            fill = mixed(theme.PANEL, theme.paint(mood_of(choice.game).glow), 0.2)
            action = partial(self._vote, index) if votable else None
            widgets.surface(shell.gui, f"vote {index}", card, action, fill, 18)
            if 2 * len(voters) > len(cup.votes):
                shell.canvas.box(card, festive.GOLD, 18, outline=4)
            side = min(card.h - 24, card.w * 0.4)
            previews.draw(shell, choice.game, Rect(card.x + 12, card.cy - side / 2, side, side))
            words = Rect(card.x + side + 28, card.y + 12, card.w - side - 42, card.h - 24)
            self._draw_words(choice, words, len(voters) > 5)
            self._draw_voters(room, voters, index, words)

    def _draw_words(self, choice: Choice, area: Rect, crowded: bool) -> None:
        canvas, game = self._shell.canvas, self._shell.view.games.get(choice.game)
        title = game.title if game else choice.game
        size = 38 if canvas.measure(title, 38, "display") <= area.w else 28
        canvas.text(title, area.x, area.y + 22, size, face="display", width=area.w)
        if choice.twist:
            size = 17 if canvas.measure(choice.twist, 17, "bold") <= area.w - 44 else 13
            width = min(area.w, canvas.measure(choice.twist, size, "bold") + 44)
            pill = Rect(area.x, area.y + 50, width, 32)
            canvas.box(pill, theme.ACCENT, 16)
            festive.picture(canvas, "star", pill.x + 18, pill.cy, 18)
            canvas.text(choice.twist, pill.x + 32, pill.cy, size, face="bold", width=width - 38)
        elif game:
            goal = Rect(area.x, area.y + 46, area.w, 40 if crowded else 60)
            canvas.paragraph(game.goal_with(choice.options), goal, 14, faded(theme.TEXT, 0.8))

    def _draw_voters(self, room: RoomState, voters: list[int], index: int, area: Rect) -> None:
        shell, characters = self._shell, room.characters()
        if not voters:
            return
        y, count = area.bottom - FACE / 2 - 2, str(len(voters))
        used = shell.canvas.text(count, area.right, y, 36, festive.GOLD, "display", "right")
        width = area.w - used - 24
        size = FACE if len(voters) * (FACE + 6) <= width else SMALL_FACE
        across = max(int(width // (size + 4)), math.ceil(len(voters) / 2))
        step = min(size + 8, (width - size) / max(1, across - 1))
        for place, voter in reversed(list(enumerate(v for v in voters if v in characters))):
            row, column = divmod(place, across)
            fallen = festive.progress(shell, shell.now - self._cast_at[voter, index], 0, DROP_S)
            x = area.x + size / 2 + step * (column + row / 2)
            y = area.bottom - size * (0.55 + row) - 60 * (1 - fallen)
            if voter in shell.view.players.values():
                shell.canvas.sprite(Rect.around(x, y, size + 7, size + 7), theme.TEXT)
            draw_character(shell.canvas, characters[voter], x, y, size)
