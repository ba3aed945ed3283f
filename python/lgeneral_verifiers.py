"""LGeneral-bench as a verifiers environment, whose id is `lgeneral-verifiers`.

verifiers finds an environment by the name of a top-level module, so this one is not in the package.
"""

import itertools
from collections.abc import Iterator
from typing import Any, Literal

import verifiers.v1 as vf
from openai import APIStatusError, AsyncOpenAI, omit
from pydantic import Field

import lgeneral_bench

__all__ = ["GameEnv", "GameHarness", "GameTaskset"]


class GameConfig(vf.TasksetConfig):
    scenarios: list[str] = Field(default=["L1"], min_length=1)
    """Tracks, scenarios or levels, such as L1, rated/3 or operations/4. The tasks take turns."""
    side: str | None = None
    opponent: str | None = None
    variant: dict[str, Any] | None = None
    reward: Literal["final", "dense"] = "final"
    """They differ only for a rollout that is cut short, where `dense` pays what has been gained."""
    tool_mode: Literal["native", "text"] = "native"
    seed: int = 1
    """The first training seed. Each task takes the next."""


class GameData(vf.TaskData):
    options: dict[str, Any]
    seed: int


class GameTask(vf.Task[GameData]):
    @vf.reward
    async def points(self, trace: vf.Trace) -> float:
        return float(trace.info.get("points", 0))


class GameTaskset(vf.Taskset[GameTask, GameConfig]):
    INFINITE = True

    def load(self) -> Iterator[GameTask]:
        config = self.config
        if config.opponent == "self":
            raise ValueError("A rollout has one reward, so its opponent is a built-in player.")
        if "history" in (config.variant or {}):
            raise ValueError("The variant history cannot go here: each turn is a new conversation.")
        shared = config.model_dump(include={"side", "opponent", "variant", "reward", "tool_mode"})
        for seed, scenario in enumerate(itertools.cycle(config.scenarios), config.seed):
            with lgeneral_bench.make(scenario, **shared) as env:
                opening, info = env.reset(seed=seed)
            data = GameData(
                name=f"{scenario} {seed}",
                system_prompt=info["prompt"],
                prompt=opening,
                options={"scenario": scenario, **shared},
                seed=seed,
            )
            yield GameTask(data, config.task)


class GameHarness(vf.Harness[vf.HarnessConfig]):
    """The benchmark's loop, in this process: three tools, and a fresh conversation each turn."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace,
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: vf.TaskData,
    ) -> vf.ProgramResult:
        assert isinstance(data, GameData)
        async with AsyncOpenAI(base_url=endpoint, api_key=secret, timeout=None) as client:
            try:
                with lgeneral_bench.make(**data.options) as env:
                    await _play(env, data, client, ctx.model, trace.info)
            except APIStatusError as error:
                # verifiers stops a rollout at its limits by refusing a call, and knows if it did.
                return vf.ProgramResult(exit_code=1, stdout="", stderr=str(error))
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")


async def _play(
    env: lgeneral_bench.Env, data: GameData, client: AsyncOpenAI, model: str, notes: dict[str, Any]
) -> None:
    text, info = await env.areset(seed=data.seed)
    offered: Any = [{"type": "function", "function": tool} for tool in info["tools"]]
    tools = offered if data.options["tool_mode"] == "native" else omit
    system = {"role": "system", "content": data.system_prompt}
    messages: list[Any] = [system, {"role": "user", "content": text}]
    while True:
        completion = await client.chat.completions.create(
            model=model, messages=messages, tools=tools
        )
        choice = completion.choices[0]
        reply = choice.message.model_dump(exclude_none=True)
        text, reward, over, _, info = await env.astep({**reply, "stop": choice.finish_reason})
        notes["points"] = info.get("points", notes.get("points", 0) + reward)
        if over:
            notes.update(outcome=info["outcome"], status=info["status"])
            return
        if "ending" in info:
            messages = [system, {"role": "user", "content": env.opening()}]
            continue
        calls = choice.message.tool_calls or []
        messages.append(reply)
        for call, answer in zip(calls, info["answers"], strict=False):
            messages.append({"role": "tool", "tool_call_id": call.id, "content": answer})
        if told := info.get("reminder") if calls else text:
            messages.append({"role": "user", "content": told})


class PlayerConfig(vf.AgentConfig):
    # The model runs no code, so it needs no sandbox.
    runtime: vf.RuntimeConfig = vf.SubprocessConfig()


class GameEnvConfig(vf.EnvConfig):
    agent: PlayerConfig = PlayerConfig()


class GameEnv(vf.Env[GameEnvConfig]):
    async def run(self, task: vf.Task, agents: vf.Agents) -> None:
        await agents.agent.run(task)
