import contextlib
import io

import numpy as np
import pytest
from pettingzoo.test import render_test

import hearts_env

SMALL_SUITS = [range(13 * suit + 6, 13 * suit + 13) for suit in range(4)]
TEXT = """\
Hand 3, hold, hearts broken
  player_0  total   0  hand   1  10♣ J♣ Q♣ K♣ A♣
> player_1  total  12  hand   0  9♦ 10♦ J♦ Q♦ K♦ A♦
  player_2  total   0  hand   0  9♥ 10♥ J♥ Q♥ K♥ A♥
  player_3  total   0  hand   0  9♠ 10♠ J♠ Q♠ K♠ A♠
Trick: player_0 9♣"""


def in_mid_trick(mode):
    env = hearts_env.env("small", render_mode=mode)
    set_up = {"hand_number": 3, "scores": [0, 12, 0, 0], "actions": "8C 8D 8H 8S 9C"}
    env.reset(options={"hands": SMALL_SUITS, **set_up})
    return env


def test_pettingzoos_render_test():
    render_test(hearts_env.env)


def test_ansi_returns_the_table_and_prints_nothing(capsys):
    assert in_mid_trick("ansi").render() == TEXT
    assert capsys.readouterr().out == ""


def test_human_prints_after_reset_and_each_step(capsys):
    env = in_mid_trick("human")
    assert capsys.readouterr().out == TEXT + "\n\n"
    env.step("9D")
    assert "Trick: player_0 9♣, player_1 9♦" in capsys.readouterr().out


def test_human_falls_back_on_letters():
    stream = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    with contextlib.redirect_stdout(stream):
        in_mid_trick("human")
    assert stream.buffer.getvalue().split()[-2:] == [b"player_0", b"9C"]


def test_each_step_changes_the_picture():
    env = hearts_env.env("small", render_mode="rgb_array")
    env.reset(seed=1, options={"hand_number": 0})
    frames = [env.render()]
    while legal := env.view(env.agent_selection).legal:
        env.step(legal[0])
        frames.append(env.render())
    assert {(frame.shape, frame.dtype) for frame in frames} == {((400, 720, 3), np.dtype(np.uint8))}
    assert len({frame.tobytes() for frame in frames}) == 1 + 12 + 28


def test_no_mode_warns():
    with pytest.warns(UserWarning, match="no render_mode"):
        assert in_mid_trick(None).render() is None
