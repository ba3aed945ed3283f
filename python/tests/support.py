import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
END_TURN = {"name": "end_turn", "arguments": {}}


def next_order(state):
    """Attacks if it can, else moves a unit towards the middle, else ends the turn."""
    for unit in state["units"]:
        for attack in unit["attacks"]:
            return {"type": "attack", "unit": unit["at"], "target": attack["target"]}
    middle = len(state["seen"][0]) / 2, len(state["seen"]) / 2
    for unit in state["units"]:
        if unit["moves"]:
            to = min(unit["moves"], key=lambda at: abs(at[0] - middle[0]) + abs(at[1] - middle[1]))
            return {"type": "move", "unit": unit["at"], "to": to}
    return END_TURN


def play_out(env, choose=next_order):
    steps = []
    while not (steps and steps[-1][2]):
        steps.append(env.step(choose(env.state())))
    return steps


def run(program, *arguments, **options):
    """Runs a program that pip has installed beside this Python, and gives what it prints."""
    line = [Path(sys.executable).with_name(program), *map(str, arguments)]
    return subprocess.run(line, stdout=subprocess.PIPE, text=True, check=True, **options).stdout
