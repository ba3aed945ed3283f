"""A Node process that holds games. apps/cli/src/bridge/main.ts gives the protocol."""

import asyncio
import contextlib
import itertools
import json
import os
import socket
import subprocess
import threading
from collections import deque
from concurrent.futures import Future
from typing import Any

from .command import BRIDGE, NODE
from .errors import LGeneralError

# A bridge holds about 20 MB. Left to itself, Node sizes its heap as if it had the machine alone,
# and lets ten times as much garbage gather.
_HEAP = ("--max-semi-space-size=16", "--heap-growing-percent=80")


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.path.abspath(value)
    # NumPy's numbers and arrays, and the messages of the providers' SDKs.
    for method in ("tolist", "model_dump"):
        if hasattr(value, method):
            return getattr(value, method)()
    raise TypeError(f"A game cannot be given a {type(value).__name__}. Use text, lists and dicts.")


_dumps = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain).encode


def _encode(message: Any) -> str:
    try:
        return _dumps(message)
    except ValueError:
        # A model may write NaN or 1e999, which JSON lacks. As words, the game refuses them.
        return _dumps(json.loads(json.dumps(message, default=_plain), parse_constant=str))


class Bridge:
    """Any thread or task may call it, and calls do not wait for each other."""

    def __init__(self) -> None:
        self.failure: LGeneralError | None = None
        self._numbers = itertools.count(1)
        self._waiting: dict[bytes, Future[Any]] = {}
        self._dropped: deque[int] = deque()
        self._sending = threading.Lock()
        self._socket, theirs = socket.socketpair()
        with theirs:
            # In a session of its own, Ctrl-C and a notebook's interrupt leave the games alone.
            self.process = subprocess.Popen(
                [NODE, *_HEAP, BRIDGE],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                start_new_session=True,
            )
        self._lines = self._socket.makefile("rb", 1 << 18)
        self._reading = threading.Lock()
        self._has_reader = threading.Lock()

    def call(self, *message: Any) -> Any:
        return self.wait(self.send(*message))

    async def acall(self, *message: Any) -> Any:
        self._start_reader()
        return await asyncio.wrap_future(self.send(*message))

    def wait(self, future: Future[Any]) -> Any:
        """A lone caller reads its own reply, which is quicker than being woken by a thread."""
        if self._reading.acquire(blocking=False):
            try:
                while not future.done():
                    self._receive()
            finally:
                self._reading.release()
        else:
            self._start_reader()
        return future.result()

    def send(self, *message: Any) -> Future[Any]:
        if self.failure:
            raise self.failure.with_traceback(None)
        number = next(self._numbers)
        text = f"{number}\t{_encode(message)}\n"
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()
        with self._sending:
            self._waiting[b"%d" % number] = future
            if self._dropped:
                ids = [self._dropped.popleft() for _ in range(len(self._dropped))]
                text = f"0\t{_dumps(['close', ids])}\n{text}"
            # The first line end closes any message that an interrupt cut short.
            with contextlib.suppress(BrokenPipeError, ConnectionError):
                self._socket.sendall(f"\n{text}".encode())
            if self.failure:
                raise self.failure.with_traceback(None)
        return future

    def drop(self, ids: range) -> None:
        """Closes episodes with the next message. The garbage collector may call it at any point."""
        self._dropped.extend(ids)

    def disown(self) -> None:
        """In a forked child, whose copy of the socket would keep the parent's games alive."""
        message = "This game stayed in the process that began it. Call reset() to begin one here."
        self.failure = LGeneralError("reset_needed", message)
        os.close(self._socket.detach())

    def _start_reader(self) -> None:
        if self._has_reader.acquire(blocking=False):
            threading.Thread(target=self._read, name="lgeneral-bench", daemon=True).start()

    def _read(self) -> None:
        with self._reading:
            while not self.failure:
                self._receive()

    def _receive(self) -> None:
        line = b""
        with contextlib.suppress(ConnectionError):
            line = self._lines.readline()
        if not line.endswith(b"\n"):
            return self._fail()
        # An interrupt may have left the rest of a line. That has no number, as JSON has no tabs.
        number, _, text = line.partition(b"\t")
        future = self._waiting.pop(number, None)
        if future is None:
            return
        reply = json.loads(text)
        if "error" in reply:
            future.set_exception(LGeneralError(**reply["error"]))
        else:
            future.set_result(reply["value"])

    def _fail(self) -> None:
        how = f"The process that held the games has ended (exit code {self.process.wait()})."
        with self._sending:
            self.failure = LGeneralError("bridge_died", f"{how} Call reset() to begin anew.")
            while self._waiting:
                self._waiting.popitem()[1].set_exception(self.failure)


_bridges: dict[int, Bridge] = {}
_starting = threading.Lock()
_next_id = 0


def shared_bridge(index: int = 0) -> Bridge:
    """One of this process's bridges. It starts when it is first needed, and again if it died."""
    with _starting:
        if index not in _bridges or _bridges[index].failure:
            _bridges[index] = Bridge()
        return _bridges[index]


def take_ids(count: int) -> range:
    """Numbers for episodes, which no other environment of this process has."""
    global _next_id
    with _starting:
        _next_id += count
        return range(_next_id - count, _next_id)


def _after_fork() -> None:
    global _starting
    _starting = threading.Lock()
    while _bridges:
        _bridges.popitem()[1].disown()


os.register_at_fork(after_in_child=_after_fork)
