"""A thread that outlasts the failures of a device or a model."""

import threading
import traceback
from collections.abc import Callable

from wordref_ros.errors import WordrefError

_FIRST_WAIT = 0.5


class Worker:
    """Runs a job on a daemon thread, and again, ever less often, whenever it fails.

    Attributes:
        trouble: Why the job failed, until it calls `recovered`. Later failures do not replace
            the first, so that it is reported once.
        stopping: Set when the job should return.
    """

    def __init__(self, job: Callable[[], object], longest_wait: float) -> None:
        self.trouble = ''
        self.stopping = threading.Event()
        self._job, self._longest_wait = job, longest_wait
        self._wait = _FIRST_WAIT
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        """Start the thread."""
        self._thread.start()

    def recovered(self) -> None:
        """Note that the job is working."""
        self.trouble, self._wait = '', _FIRST_WAIT

    def stop(self, patience: float) -> None:
        """Ask the job to return, and wait this many seconds at most."""
        self.stopping.set()
        if self._thread.is_alive():
            self._thread.join(patience)

    def _run(self) -> None:
        while not self.stopping.is_set():
            try:
                self._job()
            except (WordrefError, OSError) as error:
                self.trouble = self.trouble or ' '.join(str(error).split())
            except Exception as error:  # noqa: BLE001 (a user's own part may raise anything)
                if not self.trouble:
                    traceback.print_exc()
                    self.trouble = f'unexpected error: {error!r}'
            self.stopping.wait(self._wait)
            self._wait = min(2 * self._wait, self._longest_wait)
