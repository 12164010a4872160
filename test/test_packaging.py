"""Building as ROS users do, and running under the real `ros2 launch`."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support.graph import graph
from wordref_ros.ros import topics

__all__ = ['graph']

ROOT = Path(__file__).parents[1]
KEPT = 'WORDREF_ROS_'  # under which `make test` keeps the variables of a sourced ROS


@pytest.fixture
def checkout(tmp_path):
    built = shutil.ignore_patterns('.*', '__pycache__', '*.egg-info', 'build', 'install', 'log')
    return shutil.copytree(ROOT, tmp_path / 'wordref', symlinks=True, ignore=built)


@pytest.mark.parametrize('options', [[], ['--symlink-install']])
def test_colcon_builds_a_package_that_runs(checkout, options):
    pytest.importorskip('colcon_ros', reason='colcon is not installed')
    workspace = checkout.parent
    build = [sys.executable, '-m', 'colcon', 'build', *options]
    subprocess.run(build, cwd=workspace, check=True, capture_output=True)
    prefix = workspace / 'install' / 'wordref'
    assert (prefix / 'share/wordref/launch/teach.launch.py').is_file()
    assert (prefix / 'share/wordref/launch/replay.launch.py').is_file()
    assert (prefix / 'share/ament_index/resource_index/packages/wordref').is_file()
    assert (prefix / 'lib/wordref/wordref_node').is_file()

    (workspace / 'corpus.csv').write_text('text,objects\nun chat,CAT\n')
    script = (
        '. install/setup.bash && command -v wordref && wordref learn corpus.csv --shape hog '
        '&& wordref teach --plan . setup:=sim'
    )
    ran = subprocess.run(
        ['bash', '-c', script], cwd=workspace, capture_output=True, text=True, check=False
    )
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.startswith(str(prefix))
    assert str(ROOT) not in ran.stdout  # its setups come from the build, not from this checkout


@pytest.mark.launch
def test_ros2_launch_runs_the_whole_loop(checkout, graph, wordref):
    if not (ros2 := shutil.which('ros2')):
        pytest.skip('ros2 is not on the PATH')
    ros = {
        key.removeprefix(KEPT): value for key, value in os.environ.items() if key.startswith(KEPT)
    }
    python = Path(ros2).read_text().splitlines()[0].removeprefix('#!')
    build = graph.run(['make', '-C', checkout, 'ros', f'PYTHON={python}'], ros)
    assert build.wait(900) == 0, build.log.read_text()

    def launch(arguments, file='teach'):
        script = f'. {checkout}/install/setup.bash && exec ros2 launch wordref {file}.launch.py'
        return graph.run(['bash', '-c', f'{script} {arguments}'], ros)

    mistyped = launch('setup:=sim lerner:=lda')
    assert mistyped.wait(60) != 0
    assert "did you mean 'learner'" in mistyped.log.read_text()

    quizzes = graph.record(topics.QUIZ)
    bag, memory = checkout.parent / 'bag', checkout.parent / 'replayed.db'
    robot = launch(f'setup:=sim voice:=none console:=none set:=pace=brisk record:={bag}')
    graph.until(lambda: quizzes, 'the quiz', patience=300)
    assert quizzes[0].img2t >= 0.9
    os.killpg(robot.pid, signal.SIGINT)  # as Ctrl-C does
    assert robot.wait(15) == 0
    assert 'Traceback' not in robot.log.read_text()
    assert 'has died' not in robot.log.read_text()

    replay = launch(f'bag:={bag} memory:={memory} rate:=10 shape:=hog console:=none', 'replay')
    assert replay.wait(300) == 0
    assert 'has died' not in replay.log.read_text()
    assert len(wordref('lessons', '--memory', memory, '--json').json) == quizzes[0].lessons
