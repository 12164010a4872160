import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / 'wordref_ros'
BASICS = {'digests', 'errors', 'files', 'hub', 'jit', 'parts', 'progress', 'threads'}
LAYERS = [
    'messages', 'vision', 'features', 'language', 'speech', 'learning', 'curiosity', 'tutoring',
    'recording', 'studies', 'simulation', 'evaluation', 'robot', 'console', 'ros', 'cli',
    '__init__', '__main__',
]  # fmt: skip


def imports(path):
    for node in ast.walk(ast.parse(path.read_text('utf-8'))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f'{path} has a relative import'
            yield from (f'{node.module}.{alias.name}' for alias in node.names)


def modules():
    for path in sorted(PACKAGE.rglob('*.py')):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix('.py')
        yield from ((path, layer, name.split('.')) for name in imports(path))


@pytest.fixture(scope='module')
def every_import():
    return list(modules())


def test_a_folder_imports_only_those_above_it(every_import):
    def rank(layer):
        return -1 if layer in BASICS else LAYERS.index(layer)

    ours = [(path, layer, name) for path, layer, name in every_import if name[0] == 'wordref_ros']
    assert len(ours) > 100
    assert [(path, name) for path, layer, name in ours if rank(name[1]) > rank(layer)] == []


def test_only_the_nodes_import_ros(every_import):
    def is_ros(top):
        return top in ('rclpy', 'launch', 'launch_ros') or top.endswith(('_msgs', '_interfaces'))

    assert {layer for _, layer, name in every_import if is_ros(name[0])} == {'ros'}
