import subprocess
import sys

PROGRAM = """
import numpy, psutil
from wordref_ros.speech.silero import Silero
detector, process = Silero(), psutil.Process()
before = process.num_threads()
detector.chance(numpy.zeros(512, 'float32'))
print(process.num_threads() - before)
"""


def test_judging_a_block_starts_no_thread():
    assert int(subprocess.check_output([sys.executable, '-c', PROGRAM])) == 0
