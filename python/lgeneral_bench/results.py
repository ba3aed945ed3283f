"""A results folder as pandas frames. Every figure comes from the command."""

import json
import os
import subprocess
import warnings
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from .command import COMMAND, NODE
from .errors import LGeneralError
from .options import absolute_path


class Results:
    """Each frame is read when it is first used, and then kept."""

    def __init__(self, dir: str | os.PathLike[str], protocol: str | None = None) -> None:
        self.dir = Path(absolute_path(dir))
        self.protocol = protocol
        if not (self.dir / "results.jsonl").is_file():
            message = f"{self.dir} is not a results folder: it has no results.jsonl."
            raise LGeneralError("no_results", message)

    @cached_property
    def entries(self) -> pd.DataFrame:
        """One row for each entry in each table, with its score and interval."""
        return self._export("entries")

    @cached_property
    def tracks(self) -> pd.DataFrame:
        return self._export("tracks")

    @cached_property
    def games(self) -> pd.DataFrame:
        return self._export("games")

    @cached_property
    def turns(self) -> pd.DataFrame:
        return self._export("turns")

    @cached_property
    def orders(self) -> pd.DataFrame:
        return self._export("orders")

    @cached_property
    def skills(self) -> pd.DataFrame:
        return self._export("skills")

    def compare(self, a: str | None = None, b: str | None = None) -> pd.DataFrame:
        """Two entries on the games that they share, `a` and its variants, or else all pairs."""
        names = [name for name in (a, b) if name is not None]
        comparisons = self._run("compare", *names)["comparisons"]
        for comparison in comparisons:
            comparison.update(a=comparison["a"]["name"], b=comparison["b"]["name"])
        return pd.json_normalize(comparisons, sep="_")

    def __repr__(self) -> str:
        return f"Results({str(self.dir)!r})"

    def _export(self, rows: str) -> pd.DataFrame:
        return pd.DataFrame(self._run("export", rows))

    def _run(self, command: str, *arguments: str) -> Any:
        flags = ["--json", f"--dir={self.dir}"]
        if self.protocol:
            flags.append(f"--protocol={self.protocol}")
        line = [NODE, COMMAND, command, *flags, "--", *arguments]
        done = subprocess.run(line, capture_output=True, encoding="utf-8", check=False)
        said = done.stderr.strip()
        if done.returncode:
            raise LGeneralError("command_failed", said.removeprefix("error: "))
        if said:
            warnings.warn(said, stacklevel=2)
        return json.loads(done.stdout)


def load(dir: str | os.PathLike[str] = "results", protocol: str | None = None) -> Results:
    """The entries, tracks, games, turns, orders and skills of a folder, or of one protocol."""
    return Results(dir, protocol)
