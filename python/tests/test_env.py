import json
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from lgeneral_bench import LGeneralError, make, make_vec
from support import END_TURN, ROOT, next_order, play_out


@pytest.mark.parametrize(
    ("scenario", "options"),
    [
        ("L1", {"side": "allies"}),
        ("L1", {"observation": "json", "reward": "dense"}),
        ("L1", {"opponent": "self", "render_mode": "ansi"}),
        ("poland-defense", {"variant": {"odds": "off"}}),
        ("rated/3", {}),
        ("operations/3", {}),
    ],
)
def test_gymnasiums_checker_has_no_complaint(scenario, options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(scenario, **options))


def test_the_reward_is_the_points_at_the_end():
    env = make("L1", side="axis")
    text, info = env.reset(seed=1)
    assert "Turn 1 of" in text
    assert [tool["name"] for tool in info["tools"]] == ["get_state", "act", "end_turn"]
    *before, (_, reward, _, truncated, info) = play_out(env)
    assert {step[1] for step in before} == {0}
    assert (reward, truncated, info["status"]) == (info["points"], False, "finished")
    with pytest.raises(LGeneralError, match="over"):
        env.step(END_TURN)


@pytest.mark.parametrize("scenario", ["L1", "rated/5"])
def test_the_dense_reward_sums_to_the_points(scenario):
    env = make(scenario, reward="dense")
    env.reset(seed=2)
    steps = play_out(env)
    assert any(step[1] for step in steps[:-1])
    assert sum(step[1] for step in steps) == pytest.approx(steps[-1][4]["points"])


def test_self_play_shows_each_side_its_own_view_and_pays_both():
    env = make("L1", opponent="self", reward="dense")
    first, opened = env.reset(seed=1)
    text, _, _, _, info = env.step({"name": "end_turn", "arguments": {"notes": "my secret"}})
    assert info["side"] == env.state()["side"] != opened["side"]
    assert text == env.opening() != first
    assert "my secret" not in text
    assert info["prompt"] != opened["prompt"]
    steps = play_out(env)
    totals = {side: sum(step[4]["rewards"][side] for step in steps) for side in ("axis", "allies")}
    assert sum(totals.values()) == pytest.approx(1)
    assert totals[steps[-1][4]["side"]] == pytest.approx(steps[-1][4]["points"])


def test_every_form_of_an_action_plays_the_same():
    env = make()
    env.reset(seed=1)
    order = next_order(env.state())
    call = {"name": "act", "arguments": {"actions": [order]}}
    written = {"type": "function", "function": {**call, "arguments": json.dumps(call["arguments"])}}
    expected, *_ = env.clone().step(call)
    for action in (
        order,
        [order],
        [call],
        written,
        {**order, "to": np.array(order["to"])},
        {"role": "assistant", "content": None, "tool_calls": [written]},
        {"role": "assistant", "content": json.dumps(call), "tool_calls": None},
        f"Forward.\n<tool_call>{json.dumps(call)}</tool_call>",
    ):
        text, *_, info = env.clone().step(action)
        assert (text, info["refused"]) == (expected, False)


@pytest.mark.parametrize(
    "action",
    ["", "\ud800 é\n", None, 7, {}, [], {"name": "fly"}, {"calls": 3}, {"to": [float("nan"), 1]}],
)
def test_a_bad_reply_is_a_refusal_and_the_limits_end_the_episode(action):
    env = make(reward="dense")
    env.reset(seed=1)
    steps = play_out(env, lambda state: action)
    assert steps[0][0] and steps[0][4]["refused"]
    assert steps[-1][3] is True
    assert steps[-1][4]["outcome"] == "dnf"
    assert sum(step[1] for step in steps) == pytest.approx(0)


def test_a_clone_has_the_same_future_and_leaves_its_source_alone():
    env = make(reward="dense")
    env.reset(seed=3)
    for _ in range(12):
        env.step(next_order(env.state()))
    reseeded = play_out(env.clone(seed=5))
    assert play_out(env.clone()) == play_out(env) != reseeded


def test_training_seeds_are_apart_from_the_tables():
    env = make("rated/3")
    text, info = env.reset(seed=1)
    assert info["seed"] == 2**31 + 1
    assert env.reset()[1]["seed"] >= 2**31
    assert env.reset(seed=info["seed"])[0] == text
    exact, info = make("rated/3", seeds="exact").reset(seed=1)
    assert info["seed"] == 1
    assert exact != text


def test_options_reach_the_game(tmp_path, monkeypatch):
    make().reset()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules.md").write_text("Win.")
    env = make(variant={"briefing": "rules.md"}, tool_mode="text")
    _, info = env.reset(options={"side": "allies"})
    assert info["prompt"].startswith("Win.")
    assert "# Calling tools" in info["prompt"]
    assert info["side"] == "allies"


def test_a_scenario_file_that_is_edited_is_read_again(tmp_path):
    path = tmp_path / "mine.json"
    (record,) = sorted((ROOT / "packages/runner/test/fixtures/format-1").rglob("record.jsonl"))[:1]
    scenario = json.loads(record.read_text().splitlines()[0])["scenario"]
    for name in ("First", "Second"):
        path.write_text(json.dumps({**scenario, "name": name}))
        assert name in make(path).reset()[1]["prompt"]


@pytest.mark.parametrize(
    ("scenario", "options", "code"),
    [
        ("L9", {}, "unknown_scenario"),
        ("L1", {"side": "red"}, "unknown_side"),
        ("L1", {"reward": "shaped"}, "bad_option"),
        ("L1", {"oponent": "self"}, "bad_option"),
        ("L1", {"variant": {"fog": "off"}}, "bad_variant"),
    ],
)
def test_a_wrong_option_is_named(scenario, options, code):
    with pytest.raises(LGeneralError) as caught:
        make(scenario, **options).reset()
    assert caught.value.code == code


def test_a_vector_plays_as_its_games_would_alone_and_resets_them():
    envs = make_vec("L1", 3, processes=2, observation="json")
    states, infos = envs.reset(seed=4)
    assert states in envs.observation_space
    assert list(infos["seed"] - 2**31) == [4, 5, 6]
    alone = make("L1", observation="json")
    alone.reset(seed=6)
    ended = False
    while not ended:
        actions = [next_order(state) for state in states]
        states, rewards, terminated, _, infos = envs.step(actions)
        state, reward, ended, *_ = alone.step(actions[2])
        assert (states[2], rewards[2], terminated[2]) == (state, reward, ended)
    assert infos["_points"][2]
    states, rewards, terminated, _, infos = envs.step([END_TURN] * 3)
    assert (states[2]["turn"], rewards[2], terminated[2], infos["_prompt"][2]) == (
        1,
        0,
        False,
        True,
    )
    with pytest.raises(LGeneralError, match="3 actions"):
        envs.step([END_TURN])


def test_a_vector_of_many_messages_keeps_each_game_in_its_place():
    envs = make_vec("L1", 301, processes=2)
    assert list(envs.reset(seed=0)[1]["seed"] - 2**31) == list(range(301))
    *_, infos = envs.step([END_TURN if at % 7 == 0 else {"name": "get_state"} for at in range(301)])
    assert list(infos["turn"]) == [2 if at % 7 == 0 else 1 for at in range(301)]
    envs.close()


def test_gymnasiums_own_vectors_and_wrappers_take_it():
    for mode in ("vector_entry_point", "sync"):
        envs = gymnasium.make_vec("lgeneral_bench.env:LGeneral-v0", 2, mode, scenario="L1")
        envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
        envs.reset(seed=1)
        infos = {}
        while "episode" not in infos:
            *_, infos = envs.step([END_TURN] * 2)
        assert infos["episode"]["l"].max() > 1
        envs.close()
