"""Waiting for what another thread or process does."""

import time

import pytest

PATIENCE = 60  # seconds; only a failing test waits this long


def until(condition, what='the condition'):
    """Wait until a condition holds, and give its value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f'waited {PATIENCE} s for {what}')
        time.sleep(0.02)
    return value
