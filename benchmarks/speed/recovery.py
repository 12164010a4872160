"""How soon the teaching goes on after a node is killed, or the camera comes back."""

from benchmarks.harness.needs import sound_server
from benchmarks.harness.report import duration, print_table, target
from benchmarks.harness.section import Run, perform
from benchmarks.harness.stage import private_graph
from support.drill import NODES, Drill
from wordref_ros.cli.demo import free_port


def kills(run: Run) -> None:
    """Kill each node of `wordref teach` in turn."""
    with sound_server(), private_graph(run.scratch) as graph:
        robot = graph.wordref('teach', f'console:={free_port(0)}', f'record:={run.scratch}/bag')
        drill = Drill(graph, robot)
        waits = {f'`kill -9` of {node}': drill.kill(node) for node in NODES}
        waits['the camera comes back'] = drill.unplug_camera()
        left = drill.finish()
    print_table(
        'Default parts, and a recorder. The time until the robot again sees, listens, looks, '
        'serves its page, and acknowledges a lesson aloud.',
        ('after', 'waited', 'target'),
        [(key, duration(wait), target('under 10 s', wait < 10)) for key, wait in waits.items()],
    )
    print(f'\n{target("no shared memory left", not left)}', *sorted(left))


if __name__ == '__main__':
    perform(kills)
