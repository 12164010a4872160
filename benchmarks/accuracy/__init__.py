"""Scores on fixed seeds and splits. Run one as `python -m benchmarks.accuracy.NAME`."""
