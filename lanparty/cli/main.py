"""The `lanparty` command's start and end: signals, streams and the exit status."""

import io
import os
import signal
import sys

from lanparty.cli import hidden

SIGNALS = (signal.SIGINT, signal.SIGTERM)


def main() -> None:
    # Before the slow imports. A command that has something to close puts in its own handlers.
    for number in SIGNALS:
        signal.signal(number, lambda *_: os._exit(0))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    hidden.run_if_asked(sys.argv[1:])
    from lanparty.cli import commands, output

    try:
        status, complaint = commands.run()
    except output.OutputError as error:
        status, complaint = (0, "") if error.reader_left else (1, str(error))
    except Exception as error:
        from lanparty.storage import crash_log

        status, complaint = 1, crash_log.report(error)
    for number in SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    if complaint:
        output.tell(complaint)
        output.show_if_double_clicked(complaint)
    sys.exit(status)
