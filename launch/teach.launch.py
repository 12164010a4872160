"""Start the robot: `ros2 launch wordref teach.launch.py name:=value ...`.

The table of nodes is asked of the `wordref` command and not imported, because `ros2` runs on the
system's Python, which lacks the packages of the environment that wordref was built in.
"""

import json
import signal
import subprocess
import time
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ament_index_python import get_package_prefix
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch.events.process import ProcessExited
from launch_ros.actions import Node

from launch import Action, LaunchContext, LaunchDescription

REFUSED = 2  # the status of a node that a restart would not help
MOST_CRASHES = 5  # of one node within a minute
SCRATCH = TemporaryDirectory(prefix='wordref-')


def plan(*arguments: str) -> Any:
    """Give the launch arguments, and the processes that these values of them call for."""
    wordref = Path(get_package_prefix('wordref'), 'lib', 'wordref', 'wordref')
    command = [wordref, 'teach', '--plan', SCRATCH.name, *arguments]
    answer = subprocess.run(command, capture_output=True, text=True, check=False)
    if answer.returncode:
        raise RuntimeError(answer.stderr.strip())
    return json.loads(answer.stdout)


def nodes(context: LaunchContext, names: list[str]) -> list[Node]:
    """Start the nodes. A name that is nearly one of ours goes along, to be refused as a typo."""
    given = [
        f'{name}:={value}'
        for name, value in context.launch_configurations.items()
        if value and get_close_matches(name, names, cutoff=0.85)
    ]
    return [
        Node(
            package='wordref',
            executable='wordref_node',
            exec_name=process['name'],
            arguments=process['arguments'],
            additional_env=process['environment'],
            output='screen',
            respawn=not process['ends_all'],
            respawn_delay=0.5,
            on_exit=[Shutdown()] if process['ends_all'] else partial(stop_if_hopeless, []),
        )
        for process in plan(*given)['processes']
    ]


def stop_if_hopeless(crashes: list[float], event: ProcessExited, _: LaunchContext) -> list[Action]:
    """End the robot when a node keeps crashing, or gives up, as on a memory that is in use."""
    if event.returncode == REFUSED:
        return [Shutdown(reason='a node refused to run')]
    if event.returncode not in (0, -signal.SIGKILL, -signal.SIGTERM):  # nobody asked it to end
        crashes.append(time.monotonic())
    is_looping = sum(time.monotonic() - crash < 60 for crash in crashes) >= MOST_CRASHES
    return [Shutdown(reason='a node keeps crashing')] if is_looping else []


def generate_launch_description() -> LaunchDescription:
    """Declare the arguments. An empty one takes its value from the setup file."""
    arguments = plan('memory:=temporary')['arguments']  # the usual memory may be in use
    declarations = [
        DeclareLaunchArgument(name, default_value='', description=description)
        for name, description in arguments.items()
    ]
    return LaunchDescription(
        [*declarations, OpaqueFunction(function=nodes, args=[list(arguments)])]
    )
