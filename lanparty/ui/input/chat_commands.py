"""What a line typed into the chat field asks for. No window is needed."""

import re
from collections.abc import Collection

from lanparty.protocol.messages import Mood, RoomState, Say
from lanparty.protocol.text import CHAT_LIMIT, STATUS_LIMIT

_WHISPER = re.compile(r"/[a-z]+\s+((?:#?\d{1,9}\s*,\s*)*#?\d{1,9}):?\s+(\S.*)", re.IGNORECASE)
# Other games' words for a whisper must not send it to everyone.
_COMMAND = re.compile(r"\s*/(w|whisper|msg|tell|pm|dm|help|status)(?![a-z])", re.IGNORECASE)


class Mistyped(Exception):
    """The line stays in the field. A whisper must never go out to everyone by a slip."""


def interpret(line: str, room: RoomState, picked: Collection[int]) -> Say | Mood:
    command = _COMMAND.match(line)
    if command and command[1].lower() == "status":
        status = line[command.end() :].strip()
        if len(status) > STATUS_LIMIT:
            raise Mistyped(f"A status holds {STATUS_LIMIT} characters.")
        return Mood(status)
    if command:
        whisper = _WHISPER.fullmatch(line.lstrip())
        if whisper is None or command[1].lower() == "help":
            raise Mistyped("/w 2 hi or /w 2,3 hi whispers. /status text sets your status.")
        picked, line = [int(digits) for digits in re.findall(r"\d+", whisper[1])], whisper[2]
    for member_id in picked:
        member = room.member(member_id)
        if member is None or member.bot or member.away:
            raise Mistyped(f"#{member_id} isn't here to read a whisper.")
    if len(line) > CHAT_LIMIT:
        raise Mistyped(f"A line holds {CHAT_LIMIT} characters.")
    return Say(line, tuple(dict.fromkeys(picked)) or None)
