"""LGeneral-bench from Python: games as Gymnasium environments, and results as pandas frames."""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import LGeneralError

if TYPE_CHECKING:
    from .env import Env, make
    from .results import Results, load
    from .vector import VectorEnv, make_vec

__all__ = ["Env", "LGeneralError", "Results", "VectorEnv", "load", "make", "make_vec"]

# The command starts through this package, and must not wait for NumPy or pandas.
_MODULES = {
    "Env": "env",
    "make": "env",
    "VectorEnv": "vector",
    "make_vec": "vector",
    "Results": "results",
    "load": "results",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
