"""Translators between the original games' protocols and ours. No socket and no clock."""

from lanparty.classic.multipong import MultiPongClient
from lanparty.classic.multipong_server import MultiPongServer
from lanparty.classic.reddot import RedDotClient
from lanparty.classic.reddot_server import RedDotServer
from lanparty.protocol.codec import Codec, PeerCodec

GREETING_BYTES = 5
SERVERS: dict[str, type[Codec]] = {"multipong": MultiPongServer, "reddot": RedDotServer}


def codec_for(greeting: bytes) -> Codec | None:
    """For a connection that begins with those bytes. None until there are enough to tell."""
    if len(greeting) < GREETING_BYTES and b"\n" not in greeting[1:]:
        return None
    if greeting[:GREETING_BYTES] in (b"JOIN ", b"JOIN\n", b"JOIN\r"):
        return MultiPongClient()
    if greeting[2:GREETING_BYTES] == b"\0\0{":
        return RedDotClient()
    return PeerCodec(greeting)
