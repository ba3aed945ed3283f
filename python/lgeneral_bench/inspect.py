"""The benchmark as an Inspect AI task. Each sample is a game, which is kept in a results folder."""

import os
from collections.abc import Mapping
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import (
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    ContentReasoning,
    Model,
    ModelOutput,
    ModelUsage,
    get_model,
)
from inspect_ai.model._generate_config import active_generate_config
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolInfo

from .bridge import Bridge, shared_bridge, take_ids
from .errors import LGeneralError
from .options import absolute_path, with_absolute_briefing

# These change how requests are sent, and not what the model says. All others make the entry.
_PLUMBING = {
    *("max_retries", "max_transient_retries", "max_connections", "adaptive_connections"),
    *("timeout", "attempt_timeout", "stream_idle_timeout"),
    *("extra_headers", "cache_prompt", "batch"),
}
_STOPS = {"max_tokens": "length", "model_length": "length", "content_filter": "refusal"}
_SCORE = "lgeneral:score"


@task
def lgeneral(
    dir: str | os.PathLike[str] = "results",
    protocol: str = "open",
    full: bool = False,
    games: int | None = None,
    track: str | list[str] | None = None,
    side: str | None = None,
    seed: int | None = None,
    variant: Mapping[str, Any] | None = None,
    agent_version: str | None = None,
    data: str | os.PathLike[str] | None = None,
) -> Task:
    """The arguments are the flags of `lgeneral-bench run`."""
    tracks = [track] if isinstance(track, str) else track
    flags = dict(protocol=protocol, full=full or None, games=games, track=tracks, side=side)
    job = _given(
        dir=absolute_path(dir),
        data=data and absolute_path(data),
        flags=_given(**flags, seed=seed),
        variant=with_absolute_briefing(variant),
        agent="inspect",
        settings=_given(version=agent_version),
    )
    names = shared_bridge().call("gameNames", {**job, "model": "any", "games": 1})
    return Task(
        dataset=[Sample(id=name, input=f"Play {name}.") for name in names],
        solver=play_game({**job, "games": len(names)}),
        scorer=points(),
    )


@solver
def play_game(job: dict[str, Any]) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        if state.epoch > 1:
            message = "A game is played once. For more games, use full=True or games=N, not epochs."
            raise LGeneralError("bad_option", message)
        model, bridge, number = get_model(), shared_bridge(), take_ids(1).start
        config = model.config.merge(active_generate_config())
        settings = config.model_dump(mode="json", exclude_none=True, exclude=_PLUMBING)
        entry = {"model": str(model), "settings": settings | job["settings"]}
        try:
            await bridge.acall("hold", number, job | entry, state.sample_id)
            while "score" not in (turn := await bridge.acall("next", number)):
                await _converse(state, model, bridge, number, turn)
            state.store.set(_SCORE, turn["score"])
        finally:
            await bridge.acall("release", number)
        return state

    return solve


async def _converse(
    state: TaskState, model: Model, bridge: Bridge, number: int, turn: dict[str, Any]
) -> None:
    """One conversation, which lasts until the turn is over or the context is full."""
    tools = [ToolInfo(**tool) for tool in turn["tools"]]
    state.messages = [
        ChatMessageSystem(content=turn["prompt"]),
        ChatMessageUser(content=turn["opening"]),
    ]
    while True:
        state.output = output = await model.generate(state.messages, tools)
        if output.stop_reason == "model_length" and not output.usage:
            if await bridge.acall("contextFull", number):
                return
            message = (
                "Even a fresh conversation outgrew the model's context before its first order."
            )
            raise LGeneralError("context_too_small", message)
        answer = await bridge.acall("reply", number, _reply_of(output))
        state.messages.append(output.message)
        calls = output.message.tool_calls or []
        for call, result in zip(calls, answer["answers"], strict=False):
            state.messages.append(
                ChatMessageTool(
                    content=result["text"], tool_call_id=call.id, function=call.function
                )
            )
        if answer["over"]:
            return
        # A call that was written as text is answered as text.
        if told := answer.get("reminder") if calls else answer["text"]:
            state.messages.append(ChatMessageUser(content=told))


def _reply_of(output: ModelOutput) -> dict[str, Any]:
    message, usage = output.message, output.usage or ModelUsage()
    calls = [
        _given(
            name=call.function,
            arguments=call.arguments,
            unplayable=call.parse_error and {"code": "bad_arguments", "text": call.parse_error},
        )
        for call in message.tool_calls or []
    ]
    thoughts = [part for part in message.content if isinstance(part, ContentReasoning)]
    return _given(
        text=message.text,
        thinking="\n".join(part.reasoning for part in thoughts if not part.redacted),
        calls=calls or None,
        stop=_STOPS.get(output.stop_reason, "done"),
        seconds=output.time,
        served_model=output.model or None,
        tokens=_given(
            input=usage.input_tokens,
            cached=usage.input_tokens_cache_read,
            cache_write=usage.input_tokens_cache_write,
            output=usage.output_tokens,
            reasoning=usage.reasoning_tokens,
        ),
    )


@scorer(metrics=[mean()])
def points() -> Scorer:
    """Each game's points. `lgeneral-bench board` weighs them into the benchmark's score."""

    async def score(state: TaskState, target: Target) -> Score:
        game = state.store.get(_SCORE)
        if game is None:
            return Score.unscored(explanation="A limit of Inspect's stopped the game.")
        return Score(value=game["points"], answer=game["outcome"], metadata=game)

    return score


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}
