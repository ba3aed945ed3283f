import importlib.util
import json
import os

import pytest

from support import run

if not importlib.util.find_spec("verifiers"):
    pytest.skip("Install the extra: pip install '.[verifiers]'", allow_module_level=True)


def evaluate(folder, url, model, *flags):
    client = ["--client.base-url", url, "--client.api-key-var", "MOCK_KEY", "--model", model]
    line = ["lgeneral-verifiers", *client, "--no-push", "--no-rich", "-n", 2, *flags]
    run("vf-eval", *line, cwd=folder, env={**os.environ, "MOCK_KEY": "none"})
    (path,) = folder.rglob("traces.jsonl")
    episodes = [json.loads(line) for line in path.read_text().splitlines()]
    traces = [trace for episode in episodes for trace in episode["traces"]]
    assert len(traces) == 2
    assert not any(trace.get("errors") for trace in traces)
    return traces


def test_a_rollout_is_a_whole_game_and_its_reward_the_points(tmp_path, mock_url):
    for trace in evaluate(tmp_path, mock_url, "mock"):
        assert trace["info"]["status"] == "finished"
        assert trace["rewards"]["points"]["score"] == trace["info"]["points"]
        assert (trace["info"]["points"] > 0.5) == (trace["info"]["outcome"] == "win")


def test_a_rollout_in_text_that_verifiers_cuts_short_has_what_it_gained(tmp_path, mock_url):
    flags = ["--env.agent.max-turns", 10, "--env.taskset.reward", "dense"]
    traces = evaluate(tmp_path, mock_url, "writer", *flags, "--env.taskset.tool-mode", "text")
    assert {trace["stop_condition"] for trace in traces} == {"max_turns"}
    assert any(trace["rewards"]["points"]["score"] for trace in traces)
