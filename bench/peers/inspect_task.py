"""The harness's tool loop as an Inspect AI task: inspect_task.py JOB.json

Each sample is a game, each turn a fresh conversation with the same three tools. The tools answer
with the texts of games that the harness has played, so Inspect runs no engine and formats nothing.
"""

import json
import resource
import sys

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, execute_tools, get_model
from inspect_ai.solver import solver
from inspect_ai.tool import ToolDef, ToolParams

with open(sys.argv[1], encoding="utf-8") as file:
    job = json.load(file)


def tools_answering(answers):
    async def execute(**kwargs):
        return next(answers)

    def define(tool):
        fields = tool["parameters"]["properties"]
        described = {name: {**field, "description": name} for name, field in fields.items()}
        parameters = ToolParams(**{**tool["parameters"], "properties": described})
        return ToolDef(execute, tool["name"], tool["description"], parameters)

    return [define(tool) for tool in job["tools"]]


@solver
def play():
    async def solve(state, generate):
        game = job["games"][state.sample_id - 1]
        tools = tools_answering(answer for turn in game["turns"] for answer in turn["answers"])
        for turn in game["turns"]:
            state.messages = [
                ChatMessageSystem(content=game["prompt"]),
                ChatMessageUser(content=turn["opening"]),
            ]
            for _ in turn["answers"]:
                state.output = await get_model().generate(state.messages, tools)
                state.messages.append(state.output.message)
                (result,), _ = await execute_tools(state.messages, tools)
                assert result.error is None, result.error
                state.messages.append(result)
        return state

    return solve


(log,) = eval(
    Task(dataset=[Sample(input="Play.") for _ in job["games"]], solver=play()),
    model="openai-api/local/mock",
    model_base_url=job["url"],
    model_args={"api_key": "none"},
    max_samples=job["parallel"],
    max_connections=job["parallel"],
    log_dir=job["logs"],
    display="none",
)
assert log.status == "success", log.error

used = resource.getrusage(resource.RUSAGE_SELF)
kilobytes = used.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
print(
    json.dumps({"seconds": used.ru_utime + used.ru_stime, "kilobytes": kilobytes}), file=sys.stderr
)
