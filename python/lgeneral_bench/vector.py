"""Many games, stepped together in a few messages to each of a few bridges."""

import itertools
import math
import os
import weakref
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray
from typing_extensions import Unpack

from . import spaces
from .bridge import Bridge, shared_bridge, take_ids
from .env import SEED_COUNT, Info, reset_needed
from .errors import LGeneralError
from .options import Options, Scenario, read_options

# Each process costs memory, and pays for it only if it has enough games to work on.
_GAMES_FOR_A_PROCESS = 32
_MOST_PROCESSES = 8
# All that a bridge makes for a message stays in memory until the whole of it is answered.
_GAMES_FOR_A_MESSAGE = 64
# Node works on one message while its engine works on the other.
_MESSAGES_AT_ONCE = 2

Steps = tuple[tuple[Any, ...], NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """A game that has ended is reset by the next step, which ignores its action."""

    _release: Callable[[], object]
    metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        scenario: Scenario = "L1",
        num_envs: int = 1,
        processes: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        if processes is None:
            worth = num_envs // _GAMES_FOR_A_PROCESS
            processes = max(1, min(worth, os.cpu_count() or 1, _MOST_PROCESSES))
        if not 1 <= processes <= num_envs:
            message = (
                f"num_envs is {num_envs} and processes is {processes}. Each process needs a game."
            )
            raise LGeneralError("bad_option", message)
        self._options = read_options(scenario, options)
        self._processes = processes
        # The bridges take the parts in turn, and each gets as many.
        count = processes * math.ceil(num_envs / (processes * _GAMES_FOR_A_MESSAGE))
        self._parts = [
            slice(num_envs * index // count, num_envs * (index + 1) // count)
            for index in range(count)
        ]
        self._bridges: list[Bridge] = []
        self._ended: Sequence[bool] = ()
        self.num_envs = num_envs
        self.single_observation_space = spaces.observation_space(self._options["observation"])
        self.single_action_space = spaces.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: Info | None = None
    ) -> tuple[tuple[Any, ...], Info]:
        """Game i takes `seed + i`. A list gives each its own, as for a group that shares one."""
        if options:
            raise LGeneralError("bad_option", "reset takes no options. Give them to make_vec.")
        if seed is None:
            seeds = [self._draw() for _ in range(self.num_envs)]
        else:
            given = np.asarray(seed)
            seeds = (given if given.ndim else given + np.arange(self.num_envs)).tolist()
            self._check_count(seeds, "seeds")
            super().reset(seed=seeds[0])
        if not self._bridges or any(bridge.failure for bridge in self._bridges):
            self._hold([shared_bridge(index) for index in range(self._processes)])
        observations, *_, infos = self._play([], seeds)
        return observations, infos

    def step(self, actions: Sequence[Any]) -> Steps:
        if not self._bridges or not self._ended:
            raise reset_needed()
        self._check_count(actions, "actions")
        return self._play(actions, [self._draw() if ended else None for ended in self._ended])

    def close_extras(self, **kwargs: Any) -> None:
        self._hold([])

    def __getstate__(self) -> Info:
        """A pickled environment has its options, and needs a reset. The games stay here."""
        return {**self.__dict__, "_bridges": [], "_release": None}

    def _play(self, actions: Sequence[Any], seeds: Sequence[int | None]) -> Steps:
        # Until every answer is in, it is not known which games have moved.
        self._ended = ()
        steps = self._exchange(actions, seeds)
        observations, rewards, self._ended, truncated, infos = zip(*steps, strict=True)
        paid = np.array(rewards, dtype=np.float64)
        return observations, paid, np.array(self._ended), np.array(truncated), _columns(infos)

    def _exchange(self, actions: Sequence[Any], seeds: Sequence[int | None]) -> Iterator[Any]:
        sent: deque[tuple[Bridge, Future[Any]]] = deque()
        for part, bridge in zip(self._parts, itertools.cycle(self._bridges)):
            if len(sent) == _MESSAGES_AT_ONCE * self._processes:
                yield from Bridge.wait(*sent.popleft())
            message = "batch", self._ids[part.start], self._options, actions[part], seeds[part]
            sent.append((bridge, bridge.send(*message)))
        for bridge, reply in sent:
            yield from bridge.wait(reply)

    def _draw(self) -> int:
        return int(self.np_random.integers(SEED_COUNT))

    def _check_count(self, items: Sequence[Any], name: str) -> None:
        if isinstance(items, str | dict) or len(items) != self.num_envs:
            raise LGeneralError("bad_option", f"Give a list of {self.num_envs} {name}, one a game.")

    def _hold(self, bridges: list[Bridge]) -> None:
        if self._bridges:
            self._release()
        self._bridges, self._ids = bridges, take_ids(self.num_envs)
        self._release = weakref.finalize(self, _drop, bridges, self._ids)


def _drop(bridges: list[Bridge], ids: range) -> None:
    for bridge in bridges:
        bridge.drop(ids)


def _columns(infos: Sequence[Info]) -> Info:
    """Gymnasium's form: an array for each key, and under `_key` which games have it."""
    columns = {}
    for key in sorted(set().union(*infos)):
        columns[key] = np.fromiter([info.get(key) for info in infos], object, len(infos))
        columns[f"_{key}"] = np.array([key in info for info in infos])
    return columns


def make_vec(
    scenario: Scenario = "L1",
    num_envs: int = 1,
    *,
    processes: int | None = None,
    **options: Unpack[Options],
) -> VectorEnv:
    """`num_envs` games like those of `make`, on up to one process a core unless told otherwise."""
    return VectorEnv(scenario, num_envs, processes, **options)
