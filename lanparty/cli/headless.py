"""The commands that need no display: serve, list and bot."""

import asyncio
import contextlib
import signal
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import msgspec

from lanparty.cli.bot import Bot
from lanparty.cli.output import OutputError, say, tell
from lanparty.games import GAMES
from lanparty.games.interface import Skill
from lanparty.net.address import Address
from lanparty.net.machine import Network, NetworkError
from lanparty.party.party import Party
from lanparty.party.room_list import Row
from lanparty.party.stay import NewRoom, Player
from lanparty.protocol.framing import version_mismatch
from lanparty.protocol.messages import VERSION
from lanparty.room.events import Event, Finished, Joined, Parted, Said, Scored

LISTEN_S = 1.9
"""Time to ask twice, and for a silent room to count as unreachable."""


def run(network: Network, job: Callable[[Party], Awaitable[None]]) -> None:
    """Runs the job until it ends, or until Ctrl-C or SIGTERM, and then leaves cleanly."""

    async def main() -> None:
        loop, party = asyncio.get_running_loop(), Party(network)
        stop: asyncio.Future[None] = loop.create_future()

        def end(error: BaseException | None = None) -> None:
            if not stop.done():
                stop.set_exception(error) if error else stop.set_result(None)

        def interrupt(*_: object) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(end)

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, interrupt)
        loop.set_exception_handler(lambda _, context: _fail_on_bugs(context.get("exception"), end))
        await party.start()
        work = asyncio.ensure_future(job(party))
        try:
            done, _ = await asyncio.wait([work, stop], return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            work.cancel()
            await party.close()

    asyncio.run(main())


def _fail_on_bugs(error: BaseException | None, end: Callable[[BaseException], None]) -> None:
    # The loop reports sockets that fail too; those are the network's doing, and are survived.
    if error and not isinstance(error, OSError):
        end(error)


async def serve(party: Party, player: Player, new: NewRoom, log: Callable[[str], None]) -> None:
    party.on_log = log
    while True:
        party.host(player, new)
        ending = await party.wait()
        if ending and ending.cause == "unreachable":
            raise NetworkError(ending.reason)
        # A server that yielded is a member like any other, and may be shut out. It opens anew.


def _as_json(row: Row) -> dict[str, object]:
    info = row.info if row.trouble is None else None
    return {
        "name": row.name,
        "game": info and info.game,
        "address": row.address,
        "port": row.endpoint.port,
        "players": info and info.players,
        "seats": info and info.seats,
        "phase": info.phase if info else row.trouble,
        "locked": bool(info and info.locked),
        "ping_ms": row.ping_ms if row.info else None,
    }


def _as_text(row: Row) -> str:
    start = f"{row.name:24}  {f'{row.address}:{row.endpoint.port}':21}"
    if (info := row.info) is None:
        return f"{start}  unreachable: its firewall may block lanparty"
    if row.trouble:
        return f"{start}  {version_mismatch(host=info.version, peer=VERSION)}"
    game = GAMES[info.game].title if info.game in GAMES else info.game
    figures = f"{game:8}  {f'{info.players}/{info.seats}':5}  {info.phase:9}  {row.ping_ms:.0f} ms"
    return f"{start}  {figures}{'  locked' * info.locked}"


async def list_rooms(party: Party, as_json: bool, watch: bool) -> None:
    def show(rows: tuple[Row, ...]) -> None:
        if as_json:
            say(msgspec.json.encode([_as_json(row) for row in rows]).decode())
        else:
            empty = "No rooms found. `lanparty doctor` may say why."
            say(("\n".join(map(_as_text, rows)) or empty) + "\n" * watch)

    changed = asyncio.Event()
    party.on_change = changed.set
    party.browse()
    if not watch:
        await asyncio.sleep(LISTEN_S)
        show(party.view.rows)
        return
    shown = None
    while True:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(changed.wait(), LISTEN_S if shown is None else None)
        changed.clear()
        rows = party.view.rows
        facts = [_as_json(row) | {"ping_ms": 0} for row in rows]  # a ping always changes
        if facts != shown:
            shown = facts
            show(rows)


def _describe(event: Event) -> str:
    match event:
        case Joined(member_id, seat, address):
            place = "watching" if seat is None else f"in seat {seat}"
            return f"Joined {address} as #{member_id}, {place}."
        case Scored(scores):
            return f"Score: {' : '.join(map(str, scores))}"
        case Finished(scores, winners):
            who = ", ".join(f"#{winner}" for winner in winners)
            return f"Result: {' : '.join(map(str, scores))}, won by {who}."
        case Parted(reason):
            return reason
        case Said(_, text, speaker):
            return f"{speaker}: {text}" if speaker else text


async def _first_open_room(party: Party) -> Row:
    tell("Looking for an open room…")
    party.browse()
    while True:
        for row in party.view.rows:
            info = row.info
            if info and not row.trouble and not info.locked and info.players < info.seats:
                return row
        await asyncio.sleep(0.02)


@dataclass(frozen=True)
class BotPlan:
    player: Player
    address: Address | None
    code: str | None
    skill: Skill
    matches: int | None


async def play_bot(party: Party, plan: BotPlan, as_json: bool) -> None:
    played, joined = 0, False
    unwritten: OutputError | None = None

    def report(event: Event) -> None:
        nonlocal played, joined, unwritten
        joined |= isinstance(event, Joined)
        try:
            if as_json and not isinstance(event, Said):
                say(msgspec.json.encode(event).decode())
            elif joined and not as_json:
                say(_describe(event))
        except OutputError as error:  # raised here, it would only break the connection
            unwritten = error
            party.leave()
        room = party.view.room
        me = room and room.member(party.view.players[0])
        if isinstance(event, Finished) and me and me.seat is not None:
            played += 1
            if played == plan.matches:
                party.leave()

    party.on_event = report
    party.join(plan.player, plan.address or await _first_open_room(party), plan.code)
    playing = asyncio.create_task(Bot(party, plan.skill).play())
    staying = asyncio.ensure_future(party.wait())
    try:
        await asyncio.wait([playing, staying], return_when=asyncio.FIRST_COMPLETED)
        if playing.done():
            playing.result()
    finally:
        playing.cancel()
    if unwritten:
        raise unwritten
    ending = staying.result()
    if ending and not (joined and ending.cause in ("closed", "ended")):
        raise NetworkError(ending.reason)
