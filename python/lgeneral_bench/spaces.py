"""Gymnasium's spaces for text and JSON, which have no fixed alphabet or length."""

from typing import Any

from gymnasium import Space


class Values(Space[Any]):
    """Every value of some types. `sample` picks one of a few examples."""

    def __init__(self, types: tuple[type, ...], examples: tuple[Any, ...]) -> None:
        super().__init__()
        self.types = types
        self.examples = examples

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: None = None, probability: None = None) -> Any:
        return self.examples[self.np_random.integers(len(self.examples))]

    def contains(self, x: Any) -> bool:
        return isinstance(x, self.types)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Values) and self.types == other.types

    def __repr__(self) -> str:
        return f"Values({', '.join(each.__name__ for each in self.types)})"


def observation_space(kind: str) -> Values:
    return Values((str,), ("",)) if kind == "text" else Values((dict,), ({},))


def action_space() -> Values:
    return Values((str, dict, list), ('{"name": "get_state"}', '{"name": "end_turn"}'))
