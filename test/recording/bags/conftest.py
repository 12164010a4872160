import pytest

from support.bags import stored


@pytest.fixture
def learn(wordref, tmp_path):
    """Run `wordref learn`; the outcome's `lessons` are those that the memory then holds."""

    def run(*words):
        memory = tmp_path / 'memory.db'
        outcome = wordref('learn', *words, '--memory', memory, '--shape', 'pixels', '--json')
        outcome.lessons = stored(memory) if memory.exists() else []
        return outcome

    return run
