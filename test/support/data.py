"""Real data sets, which live outside the project."""

import os
from pathlib import Path

import pytest

DATA = Path(os.environ.get('WORDREF_DATA', Path(__file__).parents[3] / 'shared' / 'data'))


def data_set(name):
    """The folder of a data set; the calling test skips without it."""
    if not (DATA / name).is_dir():
        pytest.skip(f'the {name} data set is not under $WORDREF_DATA')
    return DATA / name
