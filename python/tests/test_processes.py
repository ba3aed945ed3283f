import asyncio
import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from lgeneral_bench import LGeneralError, make, make_vec
from lgeneral_bench.bridge import shared_bridge
from support import END_TURN, play_out

HOLDER = """
import os, signal, sys, time, lgeneral_bench
# A shell's background job inherits an ignored SIGINT.
signal.signal(signal.SIGINT, signal.default_int_handler)
envs = lgeneral_bench.make_vec("L1", 2, processes=2)
envs.reset()
forked = os.fork()
if not forked:
    time.sleep(300)
print(forked, flush=True)
try:
    input()
except KeyboardInterrupt:
    print(envs.step([{"name": "end_turn"}] * 2)[4]["turn"].tolist(), flush=True)
"""


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("ending", ["exit", "kill", "interrupt"])
def test_children_end_with_python_even_if_a_fork_of_it_lives_on(ending):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-c", HOLDER], start_new_session=True, **pipes
    ) as python:
        forked = psutil.Process(int(python.stdout.readline()))
        children = set(psutil.Process(python.pid).children(recursive=True)) - {forked}
        assert len(children) == 4
        if ending == "kill":
            python.kill()
        elif ending == "exit":
            print(file=python.stdin, flush=True)
        else:
            while psutil.Process(python.pid).status() != psutil.STATUS_SLEEPING:
                pass
            os.killpg(python.pid, signal.SIGINT)
            assert python.stdout.readline() == "[2, 2]\n"
    for _ in range(300):
        children = [child for child in children if is_running(child)]
        psutil.wait_procs(children, timeout=0.1)
    if is_running(forked):
        forked.kill()
    assert children == []


def test_a_dead_bridge_is_an_exception_and_reset_begins_anew():
    env, envs = make(), make_vec("L1", 2)
    text, _ = env.reset(seed=1)
    envs.reset()
    node = shared_bridge().process
    node.send_signal(signal.SIGSTOP)
    threading.Timer(0.2, node.kill).start()
    for step in (lambda: env.step(END_TURN), lambda: envs.step([END_TURN] * 2)):
        with pytest.raises(LGeneralError) as caught:
            step()
        assert caught.value.code == "bridge_died"
    assert env.reset(seed=1)[0] == text == envs.reset(seed=1)[0][0]


def test_a_game_goes_on_when_its_engine_dies():
    env = make()
    env.reset(seed=1)
    env.step(END_TURN)
    expected = play_out(env.clone())
    for engine in psutil.Process(shared_bridge().process.pid).children():
        engine.kill()
    assert play_out(env) == expected


def points_of(env, seed):
    env.reset(seed=seed)
    steps = play_out(env)
    return len(steps), steps[-1][1]


def step_in_a_worker(env):
    env.step(END_TURN)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_play_their_own_games(method):
    env = make()
    expected = [points_of(env, seed) for seed in (1, 2)]
    env.reset(seed=1)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.starmap(points_of, [(env, 1), (env, 2)]) == expected
        with pytest.raises(LGeneralError, match="reset"):
            pool.apply(step_in_a_worker, [env])
    assert env.step(END_TURN)[4]["turn"] == 2


def test_a_forked_child_cannot_move_its_parents_game():
    env = make()
    env.reset(seed=1)

    def child():
        with pytest.raises(LGeneralError, match="reset"):
            env.step(END_TURN)
        points_of(env, 1)

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    assert process.exitcode == 0
    assert env.step(END_TURN)[4]["turn"] == 2


def test_threads_and_tasks_get_their_own_answers():
    async def idle(seed):
        env = make()
        await env.areset(seed=seed)
        return [(await env.astep(END_TURN))[0] for _ in range(3)]

    async def together():
        return await asyncio.gather(*map(idle, range(8)))

    with ThreadPoolExecutor(8) as pool:
        threaded = list(pool.map(lambda seed: asyncio.run(idle(seed)), range(8)))
    assert asyncio.run(together()) == threaded == [asyncio.run(idle(seed)) for seed in range(8)]


def test_a_forgotten_environment_frees_its_game():
    env = make()
    env.reset()
    number = env._id
    del env
    gc.collect()
    with pytest.raises(LGeneralError, match="no game"):
        shared_bridge().call("state", number)
