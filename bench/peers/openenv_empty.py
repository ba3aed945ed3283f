"""An OpenEnv server whose environment does nothing. It prints the most steps a second it gives."""

import asyncio
import multiprocessing
import socket
import time

import uvicorn
from openenv import GenericEnvClient
from openenv.core.env_server import Action, Environment, Observation, State, create_fastapi_app

SESSIONS = (1, 8, 64)
STEPS = 16_000


class Empty(Environment):
    SUPPORTS_CONCURRENT_SESSIONS = True

    def reset(self, seed=None, episode_id=None, **kwargs):
        return Observation()

    def step(self, action, timeout_s=None, **kwargs):
        return Observation()

    @property
    def state(self):
        return State()


def serve(listener):
    app = create_fastapi_app(Empty, Action, Observation, max_concurrent_envs=2 * max(SESSIONS))
    uvicorn.Server(uvicorn.Config(app, log_level="critical")).run([listener])


async def steps_a_second(url, sessions):
    clients = [GenericEnvClient(base_url=url) for _ in range(sessions)]
    for client in clients:
        await client.connect()
        await client.reset()

    async def play(client):
        for _ in range(STEPS // sessions):
            await client.step({})

    start = time.perf_counter()
    await asyncio.gather(*map(play, clients))
    seconds = time.perf_counter() - start
    for client in clients:
        await client.close()
    return STEPS / seconds


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    multiprocessing.Process(target=serve, args=[listener], daemon=True).start()
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    print(max(asyncio.run(steps_a_second(url, sessions)) for sessions in SESSIONS))
