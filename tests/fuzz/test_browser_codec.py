"""Seeded variations of what a browser sends, cut anywhere, against the codec alone."""

from collections import Counter
from random import Random

from lanparty.protocol.causes import Cause
from lanparty.protocol.codec import Envelope, Fetch, Relay, Serve
from lanparty.protocol.framing import ProtocolError
from lanparty.protocol.messages import AskInfo, Disconnect, Note, Standby
from lanparty.web.codec import BrowserCodec
from tests.web.clients import CLOSE, MORE, PING, PONG, STREAM, UPGRADE, frame, request

JOIN = 'JOIN{"version":1,"name":"Zoë"}'.encode()
FRAMES = [frame(JOIN), frame(JOIN[:9], final=False), frame(b"a", PING), frame(JOIN[9:], MORE)]
SEEDS = [
    [request("/", {"Accept-Encoding": "gzip"}), request("/dom.js", method="HEAD")],
    [request("/info?abc", {"Origin": "http://10.0.0.2:5"}), request("/", {"Connection": "close"})],
    [request(STREAM, method="POST", body=JOIN + b"\n"), request(STREAM), JOIN + b"\n"],
    [request("/ws", UPGRADE), *FRAMES, frame(b"", PONG), frame(b"\x03\xe8bye", CLOSE)],
    [request("/info"), request("/ws", UPGRADE), frame(b'CHAT{"text":"%s"}' % (b"x" * 200))],
]
NAMES = b"""Host Origin Content-Length Transfer-Encoding Connection Upgrade Expect Sec-WebSocket-Key
Sec-WebSocket-Version Sec-WebSocket-Protocol Sec-WebSocket-Extensions""".split()
VALUES = (
    *(b"", b"0", b"3", b"3, 3", b"-1", b"9" * 5000, b"chunked", b"close", b"100-continue", b"\xff"),
    *(b"xn--", b"a,,b", b"permessage-deflate; x", b"a\r\n b", b"\0", b"\x0b", b"x" * 9000),
)


def vary(rng):
    parts = list(rng.choice(SEEDS))
    for _ in range(rng.randrange(3)):
        at, choice = rng.randrange(len(parts)), rng.random()
        part, cut = parts[at], rng.randrange(len(parts[at]) + 1)
        if choice < 0.4:
            header = b"\r\n%s: %s\r\n\r\n" % (rng.choice(NAMES), rng.choice(VALUES))
            parts[at] = part.replace(b"\r\n\r\n", header)
        elif choice < 0.7:
            parts[at] = part[:cut] + rng.randbytes(1) + part[cut + rng.randrange(2) :]
        elif choice < 0.8:
            parts[at] = part[:cut] + rng.choice([b"", b"\n", b"\r\n\r\n"])
        else:
            parts.insert(at, rng.choice(rng.choice(SEEDS)))
    return b"".join(parts)


def converse(pieces):
    """As a host would. Returns the messages that came of it, and how it ended."""
    codec, messages = BrowserCodec(lambda address: address.startswith("10.")), []
    try:
        for piece in pieces:
            for cut_out in codec.split(piece):
                output = codec.decode(cut_out, 0)
                for message in output.messages:
                    messages.append(message)
                    answers = {Fetch: Serve(), Relay: Serve(), AskInfo: Standby("abc")}
                    output = codec.encode(Envelope(answers.get(type(message), Note("é"))), 0)
                if output.finished:
                    return messages, "finished"
    except ProtocolError as error:
        assert str(error).isprintable()
        assert codec.encode(Envelope(Disconnect(str(error), Cause.INVALID)), 0).data
        return messages, "refused"
    return messages, "open"


def test_every_seed_is_taken_whole():
    outcomes = [converse(seed) for seed in SEEDS]
    assert [(len(messages), end) for messages, end in outcomes] == [
        *((2, "open"), (2, "finished"), (3, "open"), (3, "finished"), (3, "open"))
    ]


def test_only_a_protocol_error_is_raised_and_the_cuts_change_no_message():
    rng, ends = Random(1), Counter()
    for _ in range(1500):
        data = vary(rng)
        cuts = sorted(rng.randrange(len(data) + 1) for _ in range(rng.choice([1, 5, 200])))
        pieces = [data[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
        (whole, end), (in_pieces, _) = converse([data]), converse(pieces)
        assert whole == in_pieces, data
        ends[end] += 1
    assert min(ends[end] for end in ("open", "finished", "refused")) > 100
