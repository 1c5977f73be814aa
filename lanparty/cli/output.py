"""Writes to stdout and stderr, either of which may be closed, full or unread."""

import contextlib
import errno
import os
import queue
import sys
import threading

LOG_BACKLOG = 1000
LAST_LINES_S = 0.5


class OutputError(Exception):
    def __init__(self, error: OSError) -> None:
        super().__init__(f"The output can't be written: {error.strerror}.")
        self.reader_left = error.errno in (errno.EPIPE, errno.EINVAL)  # Windows says the latter


def say(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        # Python would try the buffered rest again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise OutputError(error) from None


def tell(line: str) -> None:
    """Writes to stderr, past its buffer: a thread that blocks here must hold no lock."""
    if sys.stderr is not None:
        # On a Windows console, `open` gives a stream that takes UTF-8 whatever the code page.
        with contextlib.suppress(OSError), open(2, "wb", buffering=0, closefd=False) as stderr:
            stderr.write(f"{line}{os.linesep}".encode(errors="replace"))


def show_if_double_clicked(line: str) -> None:
    """Windows' built program then has no console to be read, so the line goes in a message box."""
    if sys.platform == "win32" and getattr(sys, "frozen", False) and not sys.argv[1:]:
        import ctypes

        # The built program is two processes. A third on its console is a shell.
        if ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_ulong * 1)(), 1) <= 2:
            error_icon = 0x10
            ctypes.windll.user32.MessageBoxW(None, line, "lanparty", error_icon)


class Log:
    """Writes to stderr from a thread, so that a pipe which nobody reads can't stop a match."""

    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(LOG_BACKLOG)
        self._writer = threading.Thread(target=self._write, daemon=True)
        self._writer.start()

    def _write(self) -> None:
        while (line := self._lines.get()) is not None:
            tell(line)

    def add(self, line: str | None) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(line)

    def close(self) -> None:
        self.add(None)
        self._writer.join(LAST_LINES_S)
