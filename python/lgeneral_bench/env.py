"""One game at a time, as a Gymnasium environment."""

import copy
import operator
import weakref
from typing import Any

import gymnasium
from typing_extensions import Self, Unpack

from . import spaces
from .bridge import Bridge, shared_bridge, take_ids
from .errors import LGeneralError
from .options import Options, Scenario, read_options

Info = dict[str, Any]
Step = tuple[Any, float, bool, bool, Info]

SEED_COUNT = 2**31
"""A game that is given no seed draws one below this."""


def reset_needed() -> LGeneralError:
    return LGeneralError("reset_needed", "This environment has no game. Call reset() first.")


class Env(gymnasium.Env[Any, Any]):
    """Observations are the text that a model reads, and actions are its calls or its replies."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, scenario: Scenario = "L1", render_mode: str | None = None, **options: Unpack[Options]
    ) -> None:
        self._options = read_options(scenario, options)
        self._bridge: Bridge | None = None
        self.render_mode = render_mode
        self.observation_space = spaces.observation_space(self._options["observation"])
        self.action_space = spaces.action_space()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """Begins a game. `options` may change the `scenario`, `side` or `opponent` of this one."""
        message = self._reset_message(seed, options)
        observation, *_, info = self._held().call(*message)
        return observation, info

    async def areset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        message = self._reset_message(seed, options)
        observation, *_, info = await self._held().acall(*message)
        return observation, info

    def step(self, action: Any) -> Step:
        """Plays a call, a list of orders, an assistant's message or its raw text."""
        return _as_step(self._held().call("step", self._id, action))

    async def astep(self, action: Any) -> Step:
        return _as_step(await self._held().acall("step", self._id, action))

    def opening(self) -> str:
        """The notes, the news and the state, with which a fresh conversation would begin."""
        return str(self._held().call("opening", self._id))

    def state(self) -> Info:
        """The side's view as JSON, with every legal order."""
        return dict(self._held().call("state", self._id))

    def render(self) -> Any:
        return self.opening() if self.render_mode else None

    def clone(self, seed: int | None = None) -> Self:
        """An exact copy, hidden units and dice included. A `seed` gives it other dice from here."""
        bridge = self._held()
        twin = copy.deepcopy(self)
        twin._hold(bridge)
        bridge.call("clone", self._id, twin._id, seed)
        return twin

    def close(self) -> None:
        if self._bridge:
            self._release()
            self._bridge = None

    def __getstate__(self) -> Info:
        """A pickled environment has its options, and needs a reset. The game stays here."""
        return {**self.__dict__, "_bridge": None, "_release": None}

    def _reset_message(self, seed: int | None, changes: Info | None) -> tuple[Any, ...]:
        seed = None if seed is None else operator.index(seed)
        super().reset(seed=seed)
        options = self._options
        if changes:
            merged = options | changes
            options = read_options(merged.pop("scenario"), merged)
        if not self._bridge or self._bridge.failure:
            self._hold(shared_bridge())
        if seed is None:
            seed = int(self.np_random.integers(SEED_COUNT))
        return "reset", self._id, options, seed

    def _hold(self, bridge: Bridge) -> None:
        ids = take_ids(1)
        self._bridge, self._id = bridge, ids.start
        self._release = weakref.finalize(self, bridge.drop, ids)

    def _held(self) -> Bridge:
        if not self._bridge:
            raise reset_needed()
        return self._bridge


def _as_step(reply: list[Any]) -> Step:
    observation, reward, terminated, truncated, info = reply
    return observation, float(reward), terminated, truncated, info


gymnasium.register(
    "LGeneral-v0",
    entry_point="lgeneral_bench.env:Env",
    vector_entry_point="lgeneral_bench.vector:VectorEnv",
)


def make(
    scenario: Scenario = "L1", *, render_mode: str | None = None, **options: Unpack[Options]
) -> Env:
    """An environment on a track, a scenario, a rated level or a size of operation."""
    env = Env(scenario, render_mode, **options)
    env.spec = copy.copy(gymnasium.spec("LGeneral-v0"))
    env.spec.kwargs = {"scenario": scenario, "render_mode": render_mode, **options}
    return env
