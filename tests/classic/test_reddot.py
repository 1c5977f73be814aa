"""RedDot's client in our room."""

import asyncio
import json

import pytest

from tests.classic.originals import Framed, bot, frame, recording, reddot_client, said
from tests.support.sockets import hosted, joined, skipping_time, soon

GAME_STARTS = ["OpenGame", "UpdateTimerCountdown", "UpdateGameCountdown", "UpdateScoreboard"]


async def quick_room():
    return await hosted("reddot", seconds=20, rounds=1)


def new_dot(client, red):
    board = client.last("UpdateBoard") or []
    return next((dot for dot in board[-1:] if dot["IsRed"] == red), None)


@pytest.mark.parametrize("bytewise", [False, True], ids=["whole", "split"])
@pytest.mark.parametrize("name", ["reddot_match", "reddot_leave"])
@skipping_time
async def test_the_recorded_clients_hear_the_recorded_bytes_up_to_the_first_dot(name, bytewise):
    host, clients = await hosted("reddot"), {}
    rows = recording(name)
    rows = rows[: next(n for n, row in enumerate(rows) if "UpdateBoard" in row.get("text", ""))]
    for row in rows:
        if row["from"] == "client" and "text" in row:
            if row["conn"] not in clients:
                clients[row["conn"]] = await Framed(bytewise).connect(host.port)
            clients[row["conn"]].say(row["text"])
            await asyncio.sleep(0.05)
    await soon(lambda: "UpdateBoard" in clients["a"].actions())
    for connection, client in clients.items():
        expected = said([row for row in rows if row["conn"] == connection], "server")
        assert client.heard[: len(expected)] == expected


@skipping_time
async def test_frames_that_run_together_count_one_by_one():
    client = await Framed().connect((await hosted("reddot")).port)
    texts = said(recording("reddot_match"), "client")
    client.write(b"".join(frame(text) for text in texts if "TouchDot" not in text))
    await soon(lambda: "OpenGame" in client.actions(), 0.5)
    assert client.all("UpdateMatchesCount") == [3, 2, 1, 1]
    assert client.all("UpdateMatchTime") == [40, 41, 20, 20]


@skipping_time
async def test_it_plays_a_whole_match_with_our_players():
    host = await quick_room()
    ours = await joined(host, "Bo Li")
    zoe, cy = await reddot_client(host, "Zoë"), await reddot_client(host, "Cy")
    zoe.act("StartGame")

    dot = await soon(lambda: new_dot(zoe, red=True))
    assert zoe.actions()[6:10] == GAME_STARTS
    (_, x, y, *_) = next(d for d in ours.last("STAT")["state"]["dots"] if d[0] == dot["Id"])
    assert (dot["X"], dot["Y"]) == pytest.approx((x / 600, 1 - y / 600), abs=1e-5)
    before = len(zoe.heard)
    zoe.act("TouchDot", dot["Id"])
    await asyncio.sleep(0.1)
    assert zoe.actions()[before:] == ["UpdateScoreboard", "UpdateBoard"]
    assert dot not in zoe.last("UpdateBoard")
    cy.act("TouchDot", dot["Id"])
    await asyncio.sleep(0.1)
    assert zoe.actions()[before + 2 :] == ["UpdateBoard"]

    cy.act("TouchDot", (await soon(lambda: new_dot(cy, red=False)))["Id"])
    await soon(lambda: zoe.closed and cy.closed)
    assert zoe.last("UpdateScoreboard") == "Zoë - 1\nBo Li - 0\nCy - -1"
    assert ours.last("WINS")["scores"] == [0, 1, -1]
    assert zoe.all("UpdateTimerCountdown") == list(range(20, -1, -1))
    assert zoe.heard[-1] == said(recording("reddot_match", "a"), "server")[-1]
    for dot in (dot for board in zoe.all("UpdateBoard") for dot in board):
        assert [*map(type, dot.values())] == [bool, float, float, int]
        assert list(dot) == ["IsRed", "X", "Y", "Id"]


@skipping_time
async def test_rounds_count_down_and_one_that_joins_late_waits_for_the_next_lobby():
    host = await hosted("reddot", seconds=20, rounds=2)
    ada = await reddot_client(host, "Ada")
    ada.act("StartGame")
    await asyncio.sleep(5)
    late = await reddot_client(host, "Late")
    await soon(lambda: ada.closed)
    assert ada.all("UpdateGameCountdown") == [1, 0]
    await asyncio.sleep(60)
    assert "OpenGame" not in late.actions()
    assert late.last("RefreshRoomMembers") == "Late"
    late.act("StartGame")
    await soon(lambda: late.actions()[-4:] == GAME_STARTS, 0.5)


@pytest.mark.parametrize("how", ["Disconnect", "close"])
@skipping_time
async def test_a_departure_in_a_game_refreshes_the_members_and_the_game_goes_on(how):
    host = await quick_room()
    ada, zoe = await reddot_client(host, "Ada"), await reddot_client(host, "Zoë")
    ada.act("StartGame")
    await asyncio.sleep(3)
    zoe.act("Disconnect") if how == "Disconnect" else zoe.transport.abort()
    await soon(lambda: "Zoë" not in ada.last("RefreshRoomMembers"), 0.5)
    await soon(lambda: ada.last("UpdateTimerCountdown") == 15)


@pytest.mark.parametrize(
    ("sent", "shown"),
    [
        ("", "Player 1"),
        (None, "Player 1"),
        ("Bo Li", "Bo Li"),
        ("李🏓\\u00eb", "李🏓\\u00eb"),
        ("a\nb", "ab"),
    ],
)
@skipping_time
async def test_no_name_costs_the_seat(sent, shown):
    client = await reddot_client(await quick_room(), sent, bytewise=True)
    assert client.last("RefreshRoomMembers") == shown


@skipping_time
async def test_a_name_that_is_not_utf8_keeps_its_seat():
    client = await Framed().connect((await quick_room()).port)
    client.write(frame('{"Action":"Register","Payload":"Zo?"}').replace(b"?", b"\xeb"))
    assert await soon(lambda: client.last("RefreshRoomMembers")) == "Zo\ufffd"


@skipping_time
async def test_unknown_actions_and_dots_are_ignored():
    client = await reddot_client(await quick_room(), "Ada")
    for action, payload in (("Dance", [1]), ("TouchDot", 2**62), ("Register", "Bo")):
        client.act(action, payload)
    await asyncio.sleep(1)
    assert len(client.heard) == 3
    assert not client.closed


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (frame("{"), "Malformed"),
        (frame(json.dumps({"action": "StartGame"})), "Malformed"),
        (frame(json.dumps({"Action": "TouchDot", "Payload": 1.5})), "Expected `int`"),
        (frame("[" * 99), "nested"),
        (b"\xff\xff\xff\xff", "16 KiB"),
    ],
)
@skipping_time
async def test_a_bad_frame_gets_game_over_and_the_log_the_cause(data, cause):
    host = await quick_room()
    client = await reddot_client(host, "Ada")
    client.write(data)
    await soon(lambda: client.closed, 0.5)
    assert client.actions()[-1] == "GameOver"
    assert any(cause in line for line in host.lines)


@pytest.mark.parametrize("why", ["pong", "quadpong", "locked"])
@skipping_time
async def test_another_game_or_a_lock_turns_it_away_with_game_over(why):
    host = await hosted("reddot" if why == "locked" else why)
    (await joined(host)).send("LOCK", locked=why == "locked")
    await asyncio.sleep(0.1)
    client = await reddot_client(host, "Zoë")
    assert client.closed
    assert client.actions() == ["GameOver"]


@pytest.mark.parametrize("playing", [False, True])
@pytest.mark.parametrize("why", ["switch", "close"])
@skipping_time
async def test_a_switch_of_game_or_the_hosts_end_is_game_over(why, playing):
    host = await quick_room()
    owner, client = await joined(host), await reddot_client(host, "Zoë")
    if playing:
        owner.send("PLAY")
        await soon(lambda: client.last("UpdateBoard"))
    owner.send("GAME", game="pong") if why == "switch" else await host.close()
    await soon(lambda: client.closed, 0.5)
    assert client.actions()[-1] == "GameOver"


@skipping_time
async def test_a_flood_of_vain_touches_ends_the_flooder_and_not_those_who_hear_the_echo():
    host = await quick_room()
    ada, rude = await reddot_client(host, "Ada"), await reddot_client(host, "Rude")
    ada.act("StartGame")
    await soon(lambda: ada.last("UpdateBoard"))
    rude.write(frame('{"Action":"TouchDot","Payload":0}') * 1000)
    await soon(lambda: rude.closed, 0.5)
    await asyncio.sleep(1)
    assert len(ada.all("UpdateBoard")) < 130
    assert not ada.closed


@skipping_time
async def test_a_bot_begins_no_rematch_while_the_client_finds_its_way_back():
    host = await quick_room()
    first = await reddot_client(host, "Zoë")
    playing = bot("lanparty", host.port, matches=2)
    await soon(lambda: "Botty" in first.last("RefreshRoomMembers"))
    first.act("StartGame")
    await soon(lambda: first.closed)
    match = host.room.state.match
    await asyncio.sleep(3)
    assert (host.room.state.phase, host.room.state.match) == ("over", match)
    again = await reddot_client(host, "Zoë")
    await soon(lambda: "OpenGame" in again.actions(), 3)
    await playing
    assert again.last("UpdateScoreboard").endswith("Zoë - 0")
    assert [row.played for row in host.room.state.standings if row.name == "Zoë"] == [2]
