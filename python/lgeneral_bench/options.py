"""What `make` and `make_vec` take."""

import os
from collections.abc import Mapping
from typing import Any, Literal, TypedDict, get_args, get_type_hints

from .errors import LGeneralError

Scenario = str | os.PathLike[str] | Mapping[str, Any]
"""A track such as "L1", a level such as "rated/3" or "operations/4", a name, a file or a dict."""


class Options(TypedDict, total=False):
    """docs/python.md explains each. Of a list of choices, the first is the default."""

    side: str | None
    opponent: str | Mapping[str, str] | None
    variant: Mapping[str, Any] | None
    limits: bool
    data: str | os.PathLike[str] | None
    observation: Literal["text", "json"]
    reward: Literal["final", "dense"]
    seeds: Literal["training", "exact"]
    tool_mode: Literal["native", "text"]


_TYPES = get_type_hints(Options)
_CHOICES = {key: get_args(_TYPES[key]) for key in ("observation", "reward", "seeds", "tool_mode")}


def read_options(scenario: Scenario, given: Mapping[str, Any]) -> dict[str, Any]:
    """The options as the bridge takes them. It checks all that depends on the game."""
    options = {key: choices[0] for key, choices in _CHOICES.items()}
    for key, value in given.items():
        if key not in _TYPES:
            message = f"There is no option {key!r}. The options are {', '.join(_TYPES)}."
            raise LGeneralError("bad_option", message)
        if key in _CHOICES and value not in _CHOICES[key]:
            choices = " or ".join(map(repr, _CHOICES[key]))
            raise LGeneralError("bad_option", f"{key} is {value!r}, and must be {choices}.")
        if value is not None:
            options[key] = value
    # The bridge stays in the folder where it started, and Python may have moved on.
    is_file = isinstance(scenario, str) and (
        scenario.lower().endswith(".json") or scenario.startswith((".", "~"))
    )
    options["scenario"] = absolute_path(scenario) if is_file else scenario
    if "data" in options:
        options["data"] = absolute_path(options["data"])
    options["variant"] = with_absolute_briefing(options.get("variant"))
    return options


def with_absolute_briefing(variant: Any) -> Any:
    if isinstance(variant, Mapping) and isinstance(variant.get("briefing"), str):
        return {**variant, "briefing": absolute_path(variant["briefing"])}
    return variant


def absolute_path(path: Any) -> str:
    return str(os.path.abspath(os.path.expanduser(path)))
