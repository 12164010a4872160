"""The manual's sections and examples, as a reader has them."""

import re
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / 'docs'


def section(page, heading):
    """The text under one heading of a page."""
    text = (DOCS / f'{page}.md').read_text('utf-8')
    return text.split(f'\n## {heading}\n')[1].split('\n## ')[0]


def blocks(heading, language, page='evaluating'):
    """The code under one heading."""
    return re.findall(rf'```{language}\n(.*?)```', section(page, heading), re.DOTALL)


@pytest.fixture
def own_parts(tmp_path, monkeypatch):
    """Work in a folder that holds `mine.py`, and is not on the import path."""
    (tmp_path / 'mine.py').write_text('\n\n'.join(blocks('Your own learner', 'python')), 'utf-8')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, 'path', [folder for folder in sys.path if folder])
    yield
    sys.modules.pop('mine', None)
