"""Real nodes in processes of their own, and a probe that talks to them over DDS."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from diagnostic_msgs.msg import DiagnosticArray
from rclpy.executors import SingleThreadedExecutor

from wordref_ros.ros import table
from wordref_ros.ros.domains import private_domain
from wordref_ros.ros.node import DIAGNOSTICS, Port
from wordref_ros.ros.presence import presence

PATIENCE = 90  # seconds; only a failing test waits this long
FIRST_RUN = 600  # seconds, when models are still to be downloaded and converted


class Graph(Port):
    """A private ROS domain. The test's own callbacks run while it waits in `until`."""

    def __init__(self, folder, cleanup):
        self._folder = folder
        self._cleanup = cleanup
        domain = cleanup.enter_context(private_domain())
        self.environment = {'ROS_DOMAIN_ID': str(domain)}
        self._presence = cleanup.enter_context(ExitStack())
        probe = presence('probe', domain=domain, sends_images=True)
        super().__init__(self._presence.enter_context(probe))
        self._executor = SingleThreadedExecutor(context=self.ros.context)
        self._executor.add_node(self.ros)
        self._presence.callback(self._executor.shutdown)
        self.processes = []
        self.health = {}  # the latest DiagnosticStatus by node name
        self.ros.create_subscription(DiagnosticArray, DIAGNOSTICS, self._note_health, 50)

    def leave(self):
        """Take the probe out of the graph for good."""
        self._presence.close()

    def start(self, node, environment=None, **arguments):
        """Start one node, with launch arguments."""
        process = table.process(node, {key: str(value) for key, value in arguments.items()})
        command = [sys.executable, '-m', 'wordref_ros.ros.main', *process.arguments]
        return self.run(command, {**process.environment, **(environment or {})})

    def wordref(self, *words, environment=None):
        """Start a `wordref` command."""
        return self.run([sys.executable, '-m', 'wordref_ros', *map(str, words)], environment)

    def run(self, command, environment=None):
        """Start any program. What it prints is in the `log` file of the process returned."""
        log = self._folder / f'process{len(self.processes)}.log'
        with log.open('w') as file:
            process = subprocess.Popen(
                command,
                env={**os.environ, **self.environment, **(environment or {})},
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        process.log = log
        self.processes.append(process)
        self._cleanup.callback(_end, process)
        return process

    def record(self, topic):
        """A list that grows with a topic's values."""
        values = []
        self.subscribe(topic, values.append)
        return values

    def until(self, condition, what='the condition', patience=PATIENCE):
        """Spin until a condition holds, and give its value."""
        deadline = time.monotonic() + patience
        while not (value := condition()):
            if time.monotonic() > deadline:
                logs = '\n'.join(process.log.read_text() for process in self.processes)
                pytest.fail(f'waited {patience} s for {what}\n{logs}')
            self._executor.spin_once(timeout_sec=0.02)
        return value

    def while_spinning(self, function, *arguments):
        """Make a blocking call while timers and callbacks go on."""
        with ThreadPoolExecutor(1) as thread:
            call = thread.submit(function, *arguments)
            self.until(call.done, function.__name__)
            return call.result()

    def is_listening(self):
        """Whether hearing is ready. To it, a null sink's silence is that of a dead microphone."""
        state = self.health['hearing'].message if 'hearing' in self.health else ''
        return state == 'listening' or 'no signal' in state

    def until_listening(self):
        self.until(self.is_listening, 'the hearing node to listen', FIRST_RUN)

    def until_heard_by(self, node, topic):
        """Wait until a node subscribes to a topic."""
        self.until(lambda: node in self.listeners(topic.name), f'{node} to hear {topic.name}')

    def _note_health(self, report):
        self.health |= {status.name.removeprefix('wordref: '): status for status in report.status}


def _end(process):
    if process.poll() is None:
        process.send_signal(signal.SIGINT)
    try:
        process.wait(15)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@pytest.fixture
def graph(tmp_path):
    with ExitStack() as cleanup:
        yield Graph(tmp_path, cleanup)
