"""A laptop's place in a room, kept on disk so that a program that is started again gets it back.

Each place is a file, which the program that plays in it keeps locked. So two copies on one machine
are two players. No trouble with these files costs more than the way back.
"""

import contextlib
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Final, Literal

import filelock
import msgspec
import platformdirs
from msgspec import Meta, Struct

from lanparty.protocol.messages import RoomState
from lanparty.protocol.values import Endpoint, Named, Word

FORMAT: Final = 1
STALE_AFTER_S = 12 * 3600
MAX_SLOTS = 4


class SavedPlayer(Named, frozen=True):
    token: Word
    device: Word = ""
    """What the window needs to give a further player their controls back."""
    playing: bool = True


class Place(Struct, frozen=True):
    version: Literal[1]
    room: RoomState
    players: dict[Annotated[int, Meta(ge=0, lt=MAX_SLOTS)], SavedPlayer]
    """By slot. Slot 0 is the laptop's first player."""
    auto: bool
    host: Endpoint | None
    """Where we were connected, unless we hosted."""
    interrupted: bool
    """False once the player has left on purpose."""

    def __post_init__(self) -> None:
        self.room.check()
        if 0 not in self.players:
            raise ValueError("the first player is missing")
        if self.host and not self.host.addresses:
            raise ValueError("the host has no address")

    @property
    def is_worth_offering(self) -> bool:
        alone = self.host is None and len(self.room.people()) == 1
        return self.interrupted and not (alone and not self.room.standings)


class Places:
    def __init__(self, folder: Path | None = None) -> None:
        self._folder = (
            folder or platformdirs.user_state_path("lanparty", appauthor=False) / "places"
        )
        self._held: tuple[str, filelock.BaseFileLock] | None = None
        self._newest: dict[str, Place | None] = {}  # still to be written
        self._writer = ThreadPoolExecutor(1, "places")  # a slow disk must not stall a match

    def free(self) -> dict[str, Place]:
        """The places that no running program holds, by name, the newest first."""
        self._writer.submit(int).result()
        found = []
        with contextlib.suppress(OSError), self._turn():
            for path in self._folder.glob("*.json"):
                with (
                    contextlib.suppress(OSError, ValueError, RecursionError),
                    self._lock(path.stem),
                ):
                    saved_at = path.stat().st_mtime
                    if time.time() - saved_at > STALE_AFTER_S:
                        path.unlink()
                        path.with_suffix(".lock").unlink()
                    else:
                        found.append(
                            (
                                saved_at,
                                path.stem,
                                msgspec.json.decode(path.read_bytes(), type=Place),
                            )
                        )
        found.sort(key=lambda entry: -entry[0])
        return {name: place for _, name, place in found}

    def hold(self, name: str | None = None) -> bool:
        """Makes that place, or a new one, the one that `save` writes. False if it is taken."""
        self.release()
        name = name or secrets.token_hex(8)
        try:
            lock = self._lock(name)
            with self._turn():
                lock.acquire()
        except OSError:
            return False
        self._held = (name, lock)
        return True

    def save(self, place: Place | None) -> None:
        """None forgets the place."""
        if self._held:
            self._newest[self._held[0]] = place
            self._writer.submit(self._write, self._held[0])

    def release(self) -> None:
        if self._held:
            self._writer.submit(self._unlock, *self._held)
        self._held = None

    def _turn(self) -> filelock.BaseFileLock:
        """Looking at a place locks it for a moment, which must not look like a program in it."""
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        return filelock.FileLock(self._folder / "folder.lock", timeout=1, poll_interval=0.01)

    def _lock(self, name: str) -> filelock.BaseFileLock:
        return filelock.FileLock(self._folder / f"{name}.lock", blocking=False, thread_local=False)

    def _unlock(self, name: str, lock: filelock.BaseFileLock) -> None:
        with contextlib.suppress(OSError):
            lock.release()
            if not (self._folder / f"{name}.json").exists():
                Path(lock.lock_file).unlink()

    def _write(self, name: str) -> None:
        path, draft = self._folder / f"{name}.json", self._folder / f"{name}.new"
        with contextlib.suppress(OSError, KeyError):  # a later call may have found it written
            if (place := self._newest.pop(name)) is None:
                path.unlink()
            else:
                draft.write_bytes(msgspec.json.encode(place))
                draft.replace(path)
