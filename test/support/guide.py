"""The examples of docs/evaluating.md, in a folder outside the package, as a reader has them."""

import re
import sys
from pathlib import Path

import pytest

_PAGE = Path(__file__).parents[2] / 'docs' / 'evaluating.md'


def blocks(heading, language):
    """The code under one heading."""
    section = _PAGE.read_text('utf-8').split(f'\n## {heading}\n')[1].split('\n## ')[0]
    return re.findall(rf'```{language}\n(.*?)```', section, re.DOTALL)


@pytest.fixture
def own_parts(tmp_path, monkeypatch):
    """Work in a folder that holds `mine.py`, and is not on the import path."""
    (tmp_path / 'mine.py').write_text('\n\n'.join(blocks('Your own learner', 'python')), 'utf-8')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, 'path', [folder for folder in sys.path if folder])
    yield
    sys.modules.pop('mine', None)
