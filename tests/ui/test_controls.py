import pytest
from msgspec.structs import replace

from lanparty.games import quadpong
from lanparty.games.controls import Input
from lanparty.games.interface import PAUSED
from lanparty.storage.settings import Keys, Settings
from lanparty.ui.input.controls import RIGHT_KEYS, Controls


@pytest.fixture
def controls():
    return Controls(Keys("W", "S", "A", "D", "SPACE"), Settings().right_keys)


def moved(controls, slot):
    controls.players[slot].point = Input(50, 50)
    point = controls.steer(slot, None, 100, 100, 0.1)
    return round(point.x - 50, 3), round(point.y - 50, 3)


def test_one_player_has_both_halves_of_the_keyboard(controls):
    controls.key_down("W")
    controls.key_down("RIGHT")
    assert moved(controls, 0) == (10, -10)
    assert controls.key_down("RSHIFT") == controls.key_down("SPACE") == 0


def test_a_second_player_takes_the_right_half(controls):
    slot = controls.add_player(RIGHT_KEYS)
    controls.key_down("DOWN")
    assert (moved(controls, 0), moved(controls, slot)) == ((0, 0), (0, 10))
    assert controls.key_down("RSHIFT") == slot


def test_four_share_a_laptop_and_no_more(controls):
    assert [controls.add_player(pad) for pad in "abcd"] == [1, 2, 3, None]


def test_a_tap_between_two_frames_counts_once(controls):
    controls.key_down("D")
    controls.key_up("D")
    assert moved(controls, 0) == (10, 0)
    controls.end_frame()
    assert moved(controls, 0) == (0, 0)


def test_a_resting_stick_does_not_drift(controls):
    slot = controls.add_player("pad")
    controls.tilt("pad", "leftstick", 0.15, -0.2)
    assert moved(controls, slot) == (0, 0)
    controls.tilt("pad", "dpad", -4, 0)  # Windows reports the button's bit
    assert moved(controls, slot) == (-10, 0)


def test_an_unplugged_gamepad_lets_go_and_another_takes_its_place(controls):
    slot = controls.add_player("old")
    controls.tilt("old", "leftstick", 1, 0)
    assert controls.unplug("old") == slot
    assert moved(controls, slot) == (0, 0)
    assert controls.adopt("new") == controls.slot_of("new") == slot


def paddle_after(controls, state, frames):
    for _ in range(frames):
        paddle = next(s for s in quadpong.scene(state).shapes if s.key == "paddle0")
        point = controls.steer(0, paddle, quadpong.FIELD, quadpong.GAME.key_speed, 1 / 60)
        state = quadpong.step(quadpong.step(state, {0: point}), {})
        controls.end_frame()
    return state


STILL = replace(quadpong.start({"seconds": 90}, (0, 1, 2, 3), 1), wait=PAUSED)


def test_keys_and_mouse_move_a_quadpong_paddle_equally_fast(controls):
    controls.point_with_mouse(Input(600, 0))
    by_mouse = paddle_after(controls, STILL, 10).paddles[0].x
    controls.key_down("D")
    assert paddle_after(controls, STILL, 10).paddles[0].x == pytest.approx(by_mouse)
    assert by_mouse > quadpong.MIDDLE


def test_a_paddle_held_against_its_stop_turns_back_at_once(controls):
    controls.key_down("D")
    state = paddle_after(controls, STILL, 60)
    controls.key_up("D")
    controls.key_down("A")
    assert paddle_after(controls, state, 1).paddles[0].x < state.paddles[0].x
