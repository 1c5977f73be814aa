"""How long the players are without a host when theirs quits, crashes or falls silent."""

import itertools
import math
import time
from collections.abc import Iterator

from bench.lan import PARTY, WIRE, Lan, Link
from bench.report import Row, Run, percentile

TARGETS_S = {"quits": 1, "crashes": 1, "falls silent": 4}
PATIENCE_S = 30


def _trial(mishap: str, link: Link, playing_s: float) -> float:
    with Lan() as lan:
        machine = lan.machine()
        host = machine.serve("quadpong")
        bots = [lan.machine(link).lanparty("bot", machine.address, "--json") for _ in range(4)]
        for bot in bots:
            bot.expect(event="joined")
        time.sleep(playing_s)
        began = time.perf_counter()
        if mishap == "quits":
            host.popen.terminate()
        elif mishap == "crashes":
            host.popen.kill()
        else:
            machine.walk_out_of_range()
        rejoins = [bot.expect(event="joined") for bot in bots]
        while len({rejoin["address"] for rejoin in rejoins}) > 1:  # two have begun to host
            if time.perf_counter() - began > PATIENCE_S:
                return math.inf
            time.sleep(0.05)
            for index, bot in enumerate(bots):
                joins = [line for line in bot.news() if line["event"] == "joined"]
                rejoins[index] = (rejoins[index], *joins)[-1]
        return float(max(rejoin["read_at"] for rejoin in rejoins) - began)


def measure(run: Run) -> Iterator[Row]:
    for link, (mishap, target_s) in itertools.product((WIRE, PARTY), TARGETS_S.items()):
        run.progress(f"a host that {mishap}, {link.name}")
        trials = range(run.size(3, 1))
        times = [_trial(mishap, link, run.size(3, 1) / 2 + n / 25) for n in trials]
        yield Row(
            f"Everyone connected again after the host {mishap}, {link.name}",
            f"median {percentile(times, 50):.2f} s, worst {max(times):.2f} s of {len(times)}",
            f"within {target_s} s",
            max(times) <= target_s,
        )
