"""Who gets in: rejoin tokens, the lock and its code, and bans."""

import hashlib
import math
from random import Random

from lanparty.protocol.messages import MAX_BANS, MAX_MEMBERS, Disconnect, Member, RoomState

CODE_LETTERS = "ACDEFGHJKMNPRTUVWXY"  # none that is mistaken for a digit or another letter
CODE_LENGTH = 4
FREE_GUESSES = 3
LONGEST_WAIT_S = 30
WRONG_GUESSES_A_MINUTE = 30
KICKED = Disconnect("The owner removed you from this room.", "kicked")


def new_token(rng: Random) -> str:
    return f"{rng.getrandbits(128):032x}"


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:24]


class Door:
    def __init__(self, state: RoomState, rng: Random) -> None:
        self.code = state.code
        self.bans, self.kicked = state.bans, state.kicked
        self._rng = rng
        self._wrong: list[tuple[float, str]] = []  # time and address, over the last ten minutes

    def lock(self, locked: bool) -> None:
        self.code = (self.code or self._new_code()) if locked else None

    def _new_code(self) -> str:
        return "".join(self._rng.choices(CODE_LETTERS, k=CODE_LENGTH))

    def ban(self, member: Member, address: str | None) -> None:
        """The code changes too, since that member knows it."""
        marks = (*self.bans, *member.hashes, *([address] if address else ()))
        self.bans = tuple(dict.fromkeys(marks))[-MAX_BANS:]
        self.kicked = (*self.kicked, member.id)[-MAX_MEMBERS:]
        self.code = self.code and self._new_code()

    def pardon(self) -> None:
        self.bans, self.kicked = (), ()

    def has_banned(self, *tokens: str | None) -> bool:
        return any(token and token_hash(token) in self.bans for token in tokens)

    def refusal(
        self, address: str, code: str | None, now: float, vouched_for: bool = False
    ) -> Disconnect | None:
        """Why a newcomer can't come in, if so. A member's guest needs no code."""
        if address in self.bans:
            return KICKED
        if self.code is None or vouched_for:
            return None
        if not code:
            return Disconnect("This room is locked. Ask someone in it for the code.", "locked")
        if (wait_s := self._wait_s(address, now)) > 0:
            return Disconnect(f"Too many wrong codes. Wait {math.ceil(wait_s)} s.", "locked")
        if "".join(filter(str.isalnum, code)).upper() != self.code:
            self._wrong.append((now, address))
            return Disconnect("That code is wrong.", "locked")
        return None

    def _wait_s(self, address: str, now: float) -> float:
        self._wrong = [guess for guess in self._wrong if now - guess[0] < 600]
        wait_s = 0.0
        if len(self._wrong) >= WRONG_GUESSES_A_MINUTE:
            wait_s = self._wrong[-WRONG_GUESSES_A_MINUTE][0] + 60 - now
        own = [at for at, guesser in self._wrong if guesser == address]
        if len(own) >= FREE_GUESSES:
            penalty_s = min(LONGEST_WAIT_S, 2 << (len(own) - FREE_GUESSES))
            wait_s = max(wait_s, own[-1] + penalty_s - now)
        return wait_s
