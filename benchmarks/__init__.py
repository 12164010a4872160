"""How fast wordref is (`speed/`, which `run.py` runs) and how well it learns (`accuracy/`)."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]

# The tests' stand-ins for a robot's surroundings, and what `make peers` installs. They come last,
# so that a peer's dependencies never replace wordref's.
sys.path += [str(ROOT / 'test'), str(ROOT / '.venv-peers')]
