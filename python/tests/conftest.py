import os
import subprocess
from pathlib import Path

import pytest

from lgeneral_bench.command import NODE


@pytest.fixture(autouse=True, scope="session")
def own_settings(tmp_path_factory):
    """Keeps the user's servers, keys and state out of the tests."""
    folder = str(tmp_path_factory.mktemp("settings"))
    for name in ("LGENERAL_BENCH_CONFIG", "PI_CODING_AGENT_DIR", "XDG_STATE_HOME", "XDG_DATA_HOME"):
        os.environ[name] = folder


@pytest.fixture(scope="session")
def mock_url():
    line = [NODE, Path(__file__).with_name("mock.js")]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as mock:
        yield mock.stdout.readline().strip()


def pytest_sessionfinish(session):
    """CI installs every extra, so there a skipped test is a failure."""
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("LGENERAL_TEST_ALL"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
