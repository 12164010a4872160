"""The nodes that take the camera's pictures, each alone in its process, transport included."""

from functools import partial

from benchmarks.harness.clocks import load
from benchmarks.harness.report import duration, print_table
from benchmarks.harness.section import Run, perform
from benchmarks.harness.stage import Table, pause, private_graph
from benchmarks.harness.toys import toys
from wordref_ros.ros import topics


def vision(run: Run) -> None:
    """Send frames with depth, and a webcam's, at twice the usual rate."""
    rows, seconds = [], run.size(6, 1)
    for setup in ('meka_xtion', 'webcam'):
        with private_graph(run.scratch) as graph:
            table = Table(graph, run.seed, rate=30, depth=setup != 'webcam')
            table.things, table.is_toured = toys(8, run.random(), scale=0.7), True
            scenes, node = graph.record(topics.SCENE), graph.start('vision', setup=setup)
            graph.until(lambda seen=scenes: len(seen) > 60, 'the first scenes')
            scenes.clear()
            cores, megabytes = load(node.pid, partial(pause, graph, seconds))
            rate = len(scenes) / seconds
            rows.append((f'`{setup}`', rate, duration(cores / rate), cores, megabytes))
    print_table(
        'The vision node, sent VGA frames of 8 toys and a moving hand at 30 Hz.',
        ('setup', 'frames handled a second', 'CPU a frame', 'cores', 'PSS, MB'),
        rows,
    )


def recorder(run: Run) -> None:
    """Record colour and depth, at the usual rate and at twice that."""
    rows = []
    for rate in (15, 30):
        with private_graph(run.scratch) as graph:
            table, bag = Table(graph, run.seed, rate), run.scratch / f'bag{rate}'
            table.things, table.is_toured = toys(4, run.random()), True
            node = graph.start('recorder', record=bag)
            graph.until(lambda: 'recorder' in graph.health, 'the recorder')
            cores, megabytes = load(node.pid, partial(pause, graph, run.size(6, 1)))
            values = {pair.key: pair.value for pair in graph.health['recorder'].values}
            rows.append((rate, values['images skipped'], cores, megabytes))
    print_table(
        'The recorder node, which `record:=` adds, on VGA colour and depth.',
        ('frames a second', 'images skipped', 'cores', 'PSS, MB'),
        rows,
    )


if __name__ == '__main__':
    perform(vision, recorder)
