import json
import os

import pytest
from support import run

from plysight.views import tree


def test_it_prints_an_indented_tree():
    done = run("tree", "[4,", "3]", "--policy", "alpha-beta")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == tree([4, 3], "alphabeta").text()


def test_boards_are_drawn_as_boards_even_without_unicode():
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    lines = run("tree", "XOX/OXO/...", "--policy", "alphabeta", env=ascii_only).stdout.splitlines()
    assert lines[2:5] == ["X O X  MAX (X)  +1  alpha -inf, beta +inf", "O X O", ". . ."]
    assert not any("\\" in line for line in lines)


@pytest.mark.parametrize(("name", "start"), [("a.SVG", "<svg "), ("a.dot", "digraph ")])
def test_the_extension_picks_the_format(tmp_path, name, start):
    done = run("tree", 7, "--graph", "--out", tmp_path / name)
    assert (done.returncode, done.stdout) == (0, "")
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


def test_a_cut_is_reported_when_writing_a_file(tmp_path):
    done = run("tree", 9, "--utility", "min", "--limit", 5, "--out", tmp_path / "a.json")
    assert "Cut at 5 nodes" in done.stderr
    assert json.loads((tmp_path / "a.json").read_text())["nodes"][0]["value"] == 1


@pytest.mark.parametrize(
    ("args", "status", "cause"),
    [
        (["4x4", "--out", "a.png"], 2, "ends in .svg"),
        (["4x4", "--out", "nowhere/a.svg"], 2, "no folder"),
        (["7", "--policy", "perfect"], 2, "no tree to draw"),
        (["4x4", "--max-nodes", "1000"], 4, "budget of 1,000 nodes"),
    ],
)
def test_refusals(tmp_path, args, status, cause):
    done = run("tree", *args, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr
    assert not list(tmp_path.iterdir())
