import json
import shutil

import nbformat
import pytest
from nbclient import NotebookClient

from lgeneral_bench import LGeneralError, load
from support import ROOT, run


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my résults")
    models = ["--model", "bot/search", "--model", "dummy/dummy"]
    run("lgeneral-bench", "run", *models, "--track", "L1", "--dir", folder)
    return folder


def test_the_frames_agree_with_the_board_and_with_each_other(folder):
    results = load(folder)
    board = json.loads(run("lgeneral-bench", "board", "--json", "--dir", folder))
    shown = next(entry for entry in board["entries"] if entry["name"] == "bot/search")
    assert results.entries.set_index("name")["L1"]["bot/search"] == shown["tracks"]["L1"]["score"]
    games = results.games.set_index("name")
    assert len(games) == 8
    assert len(results.turns) == games["turns"]["dummy/dummy"].sum() > 0
    attacks = results.orders.query("type == 'attack'")
    assert set(attacks["model"]) == {"bot/search"}
    assert attacks["kills"].sum() > 0
    assert {"bot/search", "dummy/dummy"} <= set(results.skills["model"])


def test_compare_is_the_commands(folder):
    names = ["bot/search", "dummy/dummy"]
    printed = json.loads(run("lgeneral-bench", "compare", *names, "--json", "--dir", folder))
    (row,) = load(folder).compare(*names).itertuples()
    assert [row.a, row.b] == names
    assert row.difference_low == printed["comparisons"][0]["difference"]["low"]
    with pytest.raises(LGeneralError, match="nobody"):
        load(folder).compare("--nobody", "bot/search")


def test_the_first_releases_folder_loads():
    (results,) = (ROOT / "packages/runner/test/fixtures/format-1").rglob("results.jsonl")
    assert load(results.parent).games["points"].notna().any()


def test_a_wrong_folder_is_named(tmp_path):
    with pytest.raises(LGeneralError, match="not a results folder"):
        load(tmp_path)


def test_the_notebook_draws_its_figures_and_games_work_in_its_kernel(tmp_path):
    shutil.copytree(ROOT / "notebooks/sample", tmp_path / "sample")
    notebook = nbformat.read(ROOT / "notebooks/scores.ipynb", 4)
    game = "env = lgeneral_bench.make(); env.reset(); print((await env.astep('Hm.'))[4]['turn'])"
    notebook.cells.append(nbformat.v4.new_code_cell(game))
    NotebookClient(notebook, timeout=300).execute(cwd=str(tmp_path))
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    figures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert len(figures) == len(list(tmp_path.glob("figures/*.pdf"))) >= 4
    printed = "".join(output.get("text", "") for output in outputs)
    assert "bot/cpu is better" in printed
    assert printed.endswith("\n1\n")
