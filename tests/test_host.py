"""The host on real sockets: a plain script plays, and bad input ends only its own connection."""

import asyncio

import pytest

from lanparty.net.machine import Network
from tests.support.sockets import Plain, hosted, joined, now, skipping_time, soon


@pytest.mark.parametrize("bytewise", [False, True], ids=["whole", "split"])
@skipping_time
async def test_a_plain_script_joins_plays_and_chats(bytewise):
    host = await hosted(points=1)
    ada = await Plain(bytewise).connect(host.port)
    ada.send("INFO")
    info = await soon(lambda: ada.last("INFO"))
    assert info.keys() >= {"version", "room", "name", "game", "phase", "players", "seats", "locked"}
    ada.send("JOIN", version=1, name="Ada")
    await soon(lambda: ada.id)
    bo, cy = await joined(host, "Bo"), await joined(host, "Cy", watch=True)

    ada.send("CHAT", text="héllo {0} %s \x1b")
    ada.send("CHAT", text="psst", to=[bo.id])
    ada.send("MOOD", text="keen")
    ada.send("STAT", x=20, y=100)
    await soon(lambda: cy.last("WINS"))
    assert cy.all("CHAT") == [{"from": ada.id, "text": "héllo {0} %s \x1b"}]
    assert bo.all("CHAT")[1] == {"from": ada.id, "text": "psst", "to": [bo.id]}
    members = [(m["id"], m["name"], m["status"], m["seat"]) for m in cy.last("ROOM")["members"]]
    assert members == [(ada.id, "Ada", "keen", 0), (bo.id, "Bo", "", 1), (cy.id, "Cy", "", None)]
    start = ada.last("DONE")["tick"]
    moving = [stat for stat in ada.all("STAT") if stat["state"]["ball"]["x"] != 225]
    assert start <= moving[0]["tick"] <= start + 3
    final, wins = ada.last("STAT")["settled"]["state"], cy.last("WINS")
    assert final["paddles"][0] == {"x": 20, "y": 100}
    assert wins["scores"] == final["scores"]
    assert wins["winners"] == [(ada.id, bo.id)[final["scores"].index(1)]]
    assert ada.last("TIME")["sent"] == pytest.approx(now(), abs=0.5)

    ada.send("DISC")
    assert await ada.refusal() == "You left the room."
    assert await soon(lambda: bo.last("LEFT")) == {"id": ada.id, "reason": "left"}


BAD_LINES = [
    (b"hello there", "Malformed line"),
    (b"ST", "Malformed line"),
    (b"STAT[1,2]", "Malformed line"),
    (b'STAT{"x":1,"y":', "not valid JSON"),
    (b'STAT{"x":1,"y":2}}', "not valid JSON"),
    (b'CHAT{"text":"\xff"}', "not valid UTF-8"),
    (b'STAT{"x":1}', "missing required field `y`"),
    (b'STAT{"x":"1","y":2}', "Expected `float`, got `str`"),
    (b'STAT{"x":true,"y":2}', "Expected `float`, got `bool`"),
    (b'CHAT{"text":"hi","to":"all"}', "$.to"),
    *[(b'STAT{"x":%s,"y":2}' % number, "finite number") for number in (b"NaN", b"-Infinity")],
    (b'STAT{"x":1e999,"y":2}', "finite number"),
    (b'TIME{"sent":1e999}', "finite number"),
    (b'CHAT{"text":"%s"}' % (b"x" * 501), "length <= 500"),
    (b'MOOD{"text":"%s"}' % (b"x" * 61), "length <= 60"),
    (b'TIME{"sent":1,"z":%s%s}' % (b"[" * 16, b"]" * 16), "nested more than 16"),
    (b'TIME{"sent":1,"z":"%s"}' % (b"x" * 16_364), "16 KiB"),
    (b"x" * 2_000_000, "16 KiB"),
]


@pytest.mark.parametrize(("line", "cause"), BAD_LINES, ids=[cause for _, cause in BAD_LINES])
@skipping_time
async def test_a_bad_line_ends_that_connection_with_the_cause_and_no_other(line, cause):
    host = await hosted()
    ada, bo, rude = [await joined(host, name) for name in ("Ada", "Bo", "Rude")]
    stranger = await Plain().connect(host.port)
    stranger.send("INFO")
    rude.write(line + b'\nCHAT{"text":"too late"}\n')
    stranger.write(line + b"\n")
    assert cause in await rude.refusal()
    assert cause in await stranger.refusal()
    await asyncio.sleep(0.2)
    for player in (ada, bo):
        assert [left["id"] for left in player.all("LEFT")] == [rude.id]
        assert not (player.closed or player.all("CHAT") or player.all("NOTE"))
        assert len(player.all("DONE")) == 1


@skipping_time
async def test_what_is_just_within_the_rules_passes():
    ada = await joined(await hosted())
    ada.write(b'TIME{"sent":1,"z":"%s"}\r\n' % (b"x" * 16_363))
    ada.write(b'TIME{"sent":2,"z":%s%s}\n' % (b"[" * 15, b"]" * 15))
    ada.write(b'\nNEXT{"a":1}\nSTAT{"x":1e308,"y":-1e308,"tick":-%s}\n' % (b"9" * 30))
    ada.send("CHAT", text="🏓" * 500, **{"from": 99})
    ada.send("CHAT", text="[{" * 250)
    await soon(lambda: len(ada.all("CHAT")) == 2, 0.5)
    assert ada.all("CHAT")[0] == {"from": ada.id, "text": "🏓" * 500}
    assert {1, 2} <= {time["sent"] for time in ada.all("TIME")}


@pytest.mark.parametrize("start", [b"\x16\x03\x01\x02\x00\x01", b"\xff\xff\xff\x7f{", b"x\n"])
@skipping_time
async def test_a_start_that_is_no_protocol_of_ours_is_refused_at_once(start):
    stranger = await Plain().connect((await hosted()).port)
    stranger.write(start)
    assert "Malformed" in await stranger.refusal()


@skipping_time
async def test_another_version_is_refused_with_both_named_whatever_its_fields():
    stranger = await Plain().connect((await hosted()).port)
    stranger.send("JOIN", version=7, name={"first": "Ada"})
    reason = await stranger.refusal()
    assert "version 1" in reason
    assert "version 7" in reason


@pytest.mark.parametrize(
    ("sent", "shown"),
    [("李雷🏓" * 9, "李雷🏓" * 8), ("\x1b[1mA\n\x00\x9b\u202eda", "[1mAda"), ("\x07", "Player 1")],
)
@skipping_time
async def test_a_name_is_cut_and_loses_its_control_characters(sent, shown):
    member = await joined(await hosted(), sent)
    assert member.last("ROOM")["members"][0]["name"] == shown


@skipping_time
async def test_play_before_join_is_refused():
    stranger = await Plain().connect((await hosted()).port)
    stranger.send("CHAT", text="hi")
    assert await stranger.refusal() == "Send JOIN before CHAT."


@skipping_time
async def test_an_address_that_the_network_does_not_admit_is_told_so(monkeypatch):
    monkeypatch.setattr(Network, "admits", lambda self, address: False)
    stranger = await Plain().connect((await hosted()).port)
    stranger.send("JOIN", version=1)
    assert "its own network" in await stranger.refusal()
    assert len(stranger.heard) == 1


@skipping_time
async def test_a_host_that_stood_still_blames_nobody_for_the_silence():
    host = await hosted("reddot")
    members = [await joined(host) for _ in range(3)]
    for member in members:
        member.send("MOOD", text="still here")
    asyncio.get_running_loop().skip(5)
    await asyncio.sleep(1)
    assert not any(member.closed for member in members)
