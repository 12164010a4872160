"""The life of one node's process: `wordref_node NAME --ros-args -p name:=value ...`."""

import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pkgutil import resolve_name
from typing import NoReturn

from wordref_ros.errors import WordrefError, unknown

REFUSED = 2
"""The exit status of a node that a restart would not help."""

_GRACE = 1.5  # seconds from a signal to the end of the process, whatever it is doing


def main() -> NoReturn:
    """Run a node until SIGINT or SIGTERM."""
    stop = _Stop()
    status = 0
    try:
        _spin(sys.argv[1] if sys.argv[1:] else '', stop)
    except SystemExit:  # the node's work is done
        pass
    except WordrefError as error:
        print(f'wordref: {error}', file=sys.stderr)
        status = REFUSED
    except Exception:  # noqa: BLE001
        traceback.print_exc()
        status = 1
    # Worker threads may be deep in native code, where the interpreter's own exit would crash.
    sys.stdout.flush()
    os._exit(status)


class _Stop:
    """Hears the signals on a thread of its own, since Python's handlers wait for the main one."""

    def __init__(self) -> None:
        self.requested = False
        self.wake: Callable[[], object] = lambda: None
        self._signals, writer = os.pipe()
        os.set_blocking(writer, False)
        signal.set_wakeup_fd(writer)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: None)
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        os.read(self._signals, 1)
        self.requested = True
        self.wake()
        time.sleep(_GRACE)
        os._exit(0)


def _spin(name: str, stop: _Stop) -> None:
    # Imported only now that signals are handled, so that an early Ctrl-C is as quiet as a late one.
    from wordref_ros.ros.arguments import ARGUMENTS, resolve
    from wordref_ros.ros.environment import require_ros
    from wordref_ros.ros.table import NODES

    if name not in NODES:
        raise unknown('node', name, NODES)
    require_ros()
    from rclpy.executors import SingleThreadedExecutor

    from wordref_ros.ros.presence import presence

    node_class = resolve_name(NODES[name].target)
    with presence(
        name,
        sys.argv,
        sends_images=NODES[name].sends_images,
        namespace='wordref',
        automatically_declare_parameters_from_overrides=True,
    ) as ros:
        given = [key for key in ARGUMENTS if ros.has_parameter(key)]
        node = node_class(ros, resolve({key: str(ros.get_parameter(key).value) for key in given}))
        executor = SingleThreadedExecutor(context=ros.context)
        executor.add_node(ros)
        stop.wake = executor.wake
        try:
            while not stop.requested:
                executor.spin_once()
        finally:
            stop.wake = lambda: None
            node.close()


if __name__ == '__main__':
    main()
