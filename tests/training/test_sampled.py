"""Policies that draw their cards."""

import json

import numpy as np
import pytest

from hearts_agents import BotError, evaluate, load, tournament
from hearts_agents.public_names import public_name
from hearts_env import Table, Views
from hearts_game.storage.bot_names import canonical_name
from hearts_game.text.titles import bot_title
from hearts_training import Run
from tiny_runs import train_tiny

VIEW = Table(seed=0).view()


def shares(bot):
    return np.bincount(load(bot, seed=0).act_batch(Views.of([VIEW] * 2000)), minlength=52) / 2000


def test_a_sampled_bot_plays_by_its_probabilities_and_results_say_so():
    assert shares(" Sampled: easy") == pytest.approx(load("easy").probabilities(VIEW), abs=0.03)
    assert shares("sampled:easy").max() < 0.9
    assert evaluate("sampled:easy", "easy", deals=20).bots == ("sampled:easy-v1", "easy-v1")
    standings = tournament.play(["sampled:easy", "easy"], deals=20)
    assert (
        standings.between("sampled:easy", "easy").margin == -standings.between("easy", "sampled:easy").margin
    )


@pytest.mark.parametrize("bot", ["heuristic", "expert", "exec:true", "arena_bots:UsesGlobalChance"])
def test_only_a_policy_can_be_sampled(bot):
    with pytest.raises(BotError, match="only a policy can follow 'sampled:'"):
        load(f"sampled:{bot}")


def test_a_file_plays_as_its_algorithm_means_it_to(hearts, tmp_path):
    settings = [
        "train.algorithm=mmd",
        "algorithm.tables=64",
        "eval.times=1",
        "eval.deals=50",
        "eval.bots=low",
    ]
    train_tiny(tmp_path / "mmd", *settings)
    Run("mmd").export("mmd.onnx")
    assert shares("mmd.onnx").max() < 0.5
    assert shares("greedy:mmd.onnx").max() == 1
    assert evaluate("mmd.onnx", "greedy:mmd.onnx", deals=2).bots == ("sampled:mmd.onnx", "greedy:mmd.onnx")
    logged = evaluate("mmd", "low", deals=50, seed=2**40).margin
    assert Run("mmd").metrics()[-1]["margin/low"] == pytest.approx(logged, abs=0.3)
    [group] = json.loads(hearts("compare", "mmd", "--deals", 2, "--jobs", 1, "--json")[1])["groups"]
    assert group["name"] == "sampled:mmd"


def test_a_search_rolls_a_policy_out_as_it_plays_and_still_depends_on_its_view_alone():
    view, other = (Table(seed=seed, hand_number=3) for seed in (0, 1))
    for table in (view, other):
        while len(table.view().hand) > 8 or len(table.legal) < 3:
            table.play(table.legal[0])
    greedy, sampled = (load(f"expert@{name}", 0, samples=16) for name in ("easy", "sampled:easy"))
    first = sampled.advise(view.view())
    sampled.advise(other.view())
    assert sampled.name == "expert-v2@sampled:easy-v1"
    assert first == sampled.advise(view.view()) != greedy.advise(view.view())


def test_a_search_keeps_its_policys_prefix_in_every_spelling_of_its_name():
    name = "expert@sampled:easy"
    assert (canonical_name(name), public_name(name), bot_title(name)) == (name, name, "Expert@Easy (sampled)")
