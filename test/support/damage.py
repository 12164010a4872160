"""Bad input for readers, and a bad disk for writers."""

import os
import resource
import tracemalloc
from contextlib import contextmanager

import numpy as np

from wordref_ros.errors import WordrefError

MUTATIONS = int(os.environ.get('WORDREF_MUTATIONS', '120'))
"""How many damaged copies of each file are tried; raise it for a longer search."""

_MOST_BYTES = 50_000_000


def mutations(content, count=MUTATIONS, tokens=(b'\xff\xff\xff\x7f', bytes(4))):
    """Seeded damage, half of it near the start, where the sizes and counts of a header are."""
    random = np.random.default_rng(0)
    for turn in range(count):
        at = random.integers(min(len(content), 160) if random.random() < 0.5 else len(content))
        token = tokens[random.integers(len(tokens))]
        yield [
            content[:at],
            content[:at] + bytes([content[at] ^ 1 << random.integers(8)]) + content[at + 1 :],
            content[:at] + random.bytes(8) + content[at + 8 :],
            content[:at] + content[at + 7 :],
            content[:at] + token + content[at + len(token) :],
            content[:at] + token + content[at:],
        ][turn % 6]


def read_each(path, contents, read):
    """Give what is read of each content. The rest must be refused in a line, in little memory."""
    results, refusals = [], []
    tracemalloc.start()
    try:
        for content in contents:
            path.write_bytes(content)
            try:
                results.append(read(path))
            except WordrefError as error:
                refusals.append(str(error))
            assert tracemalloc.get_traced_memory()[1] < _MOST_BYTES, content
    finally:
        tracemalloc.stop()
    assert refusals
    assert [line for line in refusals if '\n' in line or path.name not in line] == []
    return results


@contextmanager
def full_disk(room):
    """Let no file of this process grow past so many bytes. Python ignores the signal for that."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
