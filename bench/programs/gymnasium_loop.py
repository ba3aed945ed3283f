"""Steps games through the Python package, as a training loop does, and prints what that cost."""

import json
import sys
import time

import psutil

import lgeneral_bench

END_TURN = {"name": "end_turn", "arguments": {}}


def processes():
    return [psutil.Process(), *psutil.Process().children(recursive=True)]


def timed(work):
    """Wall and processor time for each of the things that `work` counts, after a first pass."""
    work()
    family = processes()
    before = [sum(each.cpu_times()[:2]) for each in family]
    start = time.perf_counter()
    count = work()
    wall = time.perf_counter() - start
    own, *others = (
        sum(each.cpu_times()[:2]) - was for each, was in zip(family, before, strict=True)
    )
    times = {"wallMs": wall, "pythonMs": own, "childrenMs": sum(others)}
    return {name: 1000 * seconds / count for name, seconds in times.items()}


def next_call(state, choice):
    """Attacks if it can, else moves a unit, else ends the turn."""
    orders = [
        {"type": "attack", "unit": unit["at"], "target": attack["target"]}
        for unit in state["units"]
        for attack in unit["attacks"]
    ] or [
        {"type": "move", "unit": unit["at"], "to": unit["moves"][choice % len(unit["moves"])]}
        for unit in state["units"]
        if unit["moves"]
    ]
    return {"name": "act", "arguments": {"actions": orders[:1]}} if orders else END_TURN


def real_play(games, steps):
    """The calls are chosen beforehand, from the JSON of the same games, so no policy is timed."""
    envs = lgeneral_bench.make_vec("L1", games, observation="json")
    states, _ = envs.reset(seed=1)
    script, distinct = [], {}
    for step in range(steps):
        calls = [next_call(state, 7919 * step + at) for at, state in enumerate(states)]
        script.append([distinct.setdefault(str(call), call) for call in calls])
        states, *_ = envs.step(calls)
    envs.close()
    envs = lgeneral_bench.make_vec("L1", games)

    def play():
        envs.reset(seed=1)
        played = 0
        for calls in script:
            *_, infos = envs.step(calls)
            assert not infos["refused"].any()
            # A step that only resets its game is timed, and not counted.
            played += int(infos["_refused"].sum())
        return played

    return play


def steps():
    return timed(real_play(256, 300))


def crowd():
    play = real_play(1000, 100)
    sizes = []
    for _ in range(13):
        play()
        sizes.append(sum(each.memory_info().rss for each in processes()) / 2**20)
    return {"megabytes": sizes[-1], "grown": sizes[-1] - sizes[1]}


def episodes():
    env = lgeneral_bench.make("L1")

    def play():
        for seed in range(1000):
            env.reset(seed=seed)
            while not env.step(END_TURN)[2]:
                pass
        return 1000

    return timed(play)


def resets():
    env = lgeneral_bench.make("L1")
    return timed(lambda: sum(bool(env.reset(seed=seed)) for seed in range(3000)))


print(json.dumps({work.__name__: work for work in (steps, crowd, episodes, resets)}[sys.argv[1]]()))
