"""ROS domains of our own, so that a demo or a test never talks to a real robot, or to another."""

import os
import random
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from wordref_ros.errors import WordrefError

# Above the ids that people usually pick, and below those whose ports the kernel hands out.
_DOMAINS = range(60, 102)


@contextmanager
def private_domain() -> Iterator[int]:
    """Reserve a domain id against other wordref processes of this machine."""
    for domain in random.sample(_DOMAINS, len(_DOMAINS)):
        if str(domain) == os.environ.get('ROS_DOMAIN_ID'):
            continue
        with socket.socket(socket.AF_UNIX) as claim:
            try:
                claim.bind(f'\0wordref-domain-{domain}')  # the kernel frees it with the process
            except OSError:
                continue
            yield domain
            return
    raise WordrefError(f'all {len(_DOMAINS)} private ROS domains are in use')
