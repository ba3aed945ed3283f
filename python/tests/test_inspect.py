import json
import os
from urllib.request import urlopen

import pytest

from lgeneral_bench import load
from support import run

inspect_ai = pytest.importorskip("inspect_ai", reason="Install the extra: pip install '.[inspect]'")


@pytest.fixture
def evaluate(tmp_path, mock_url):
    def evaluate(model, arguments, **options):
        (log,) = inspect_ai.eval(
            "lgeneral_bench/lgeneral",
            task_args={"dir": str(tmp_path), **arguments},
            model=f"openai-api/local/{model}",
            model_base_url=mock_url,
            model_args={"api_key": "none"},
            log_dir=str(tmp_path / "logs"),
            display="none",
            **options,
        )
        return log

    return evaluate


def scores_of(log):
    assert log.status == "success", log.error
    return {sample.id: sample.scores["points"].value for sample in log.samples}


def requests_to(url):
    with urlopen(url.replace("/v1", "/stats")) as reply:
        return json.load(reply)["count"]


def test_its_games_verify_and_stand_on_the_board_as_their_own_agent(tmp_path, mock_url, evaluate):
    model = ["--model", "openai-api/local/mock", "--model-base-url", mock_url]
    flags = ["-T", "dir=.", "-T", "track=L1", "--display", "none"]
    env = {**os.environ, "LOCAL_API_KEY": "none"}
    run("inspect", "eval", "lgeneral_bench/lgeneral", *model, *flags, cwd=tmp_path, env=env)
    run("lgeneral-bench", "verify", "--dir", tmp_path)
    assert "via inspect" in (tmp_path / "LEADERBOARD.md").read_text()
    results = load(tmp_path)
    (entry,) = results.entries.query("kind == 'agent'").itertuples()
    assert (entry.model, entry.agent, entry.games) == ("openai-api/local/mock", "inspect", 4)
    assert (results.games["input_tokens"] > 0).all()

    paid = requests_to(mock_url)
    played = {f"L1 {game.side} {game.seed}": game.points for game in results.games.itertuples()}
    assert scores_of(evaluate("mock", {"track": "L1"})) == played
    assert requests_to(mock_url) == paid


def test_only_the_samples_asked_for_begin_and_other_settings_are_another_entry(tmp_path, evaluate):
    native = scores_of(evaluate("mock", {}, sample_id="L1 allies 2"))
    assert scores_of(evaluate("writer", {}, sample_id="L1 allies 2")) == native
    scores_of(evaluate("silent", {}, limit=1))
    scores_of(evaluate("silent", {}, limit=1, temperature=0.5))
    games = load(tmp_path).games
    assert list(games["status"]) == ["finished", "finished", "dnf_exit", "dnf_exit"]
    assert games["name"].nunique() == len(list((tmp_path / "games").iterdir())) == 4


def test_a_servers_fault_is_no_score_and_the_game_goes_on_later(tmp_path, mock_url, evaluate):
    before = requests_to(mock_url)
    games = {"track": "L1", "side": "axis"}
    assert evaluate("fails-once", games, limit=1).status == "error"
    assert not (tmp_path / "results.jsonl").exists()
    scores_of(evaluate("fails-once", games))
    played = load(tmp_path).games
    assert list(played["status"]) == ["finished"] * 2
    assert requests_to(mock_url) - before == played["steps"].sum() + 1
    run("lgeneral-bench", "verify", "--dir", tmp_path)


def test_a_full_context_begins_anew_and_one_that_is_too_short_is_no_score(tmp_path, evaluate):
    log = evaluate("short-context", {}, limit=1)
    assert "outgrew" in log.error.message
    assert not (tmp_path / "results.jsonl").exists()
    scores_of(evaluate("fills-up", {}, limit=1))
    assert "context_full" in load(tmp_path).games["retries"][0]


def test_rated_games_follow_from_the_results(tmp_path, evaluate):
    log = evaluate("silent", {"protocol": "rated", "games": 10}, max_samples=3)
    assert set(scores_of(log).values()) == {0}
    levels = load(tmp_path).games.groupby("seed")["level"].max()
    assert len(levels) == 5
    assert levels[5] < levels[1]
    run("lgeneral-bench", "verify", "--dir", tmp_path)
