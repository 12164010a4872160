import json
import os
import signal
from dataclasses import dataclass

import pytest
from hypothesis import settings

from wordref_ros.cli.main import main

os.environ['ROS_AUTOMATIC_DISCOVERY_RANGE'] = 'LOCALHOST'
# A shell starts a background job with SIGINT ignored, which `ros2 launch` would inherit from us.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile('seeded', derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile('seeded')


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """In CI every part is installed, so a skip there hides a test that no longer runs."""
    report = yield
    if (
        report.skipped
        and os.environ.get('WORDREF_NO_SKIPS')
        and not item.get_closest_marker('launch')
    ):
        report.outcome, report.longrepr = 'failed', f'skipped in CI: {report.longrepr}'
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    report = yield
    if report.skipped and os.environ.get('WORDREF_NO_SKIPS'):
        report.outcome, report.longrepr = 'failed', f'skipped in CI: {report.longrepr}'
    return report


@pytest.fixture(autouse=True)
def ros_home(tmp_path, monkeypatch):
    """Keep every test away from the user's own memory."""
    monkeypatch.setenv('ROS_HOME', str(tmp_path / 'ros'))
    return tmp_path / 'ros'


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        """The one line with which bad input was refused."""
        assert (self.status, self.out) == (2, '')
        assert self.err.count('\n') == 1, self.err
        return self.err


@pytest.fixture
def wordref(capsys):
    """Run a `wordref` command in this process."""

    def run(*words):
        capsys.readouterr()
        status = main([str(word) for word in words])
        return Outcome(status, *capsys.readouterr())

    return run
