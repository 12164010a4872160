"""Experiments on learners and strategies, and their reports.

`comparison.evaluate` and `chen2017` go through the same stages:

1. `sources` and `simulated` give lessons, which `material` sees and hears once. `channels` works
   out what each true word is about.
2. `runner` makes one run: `splits` holds objects out, and `exam` or `prediction` scores the
   learner by the formulas of `measures`.
3. `experiments` makes many runs. It keeps them in a `journal`, under their `fingerprints`.
4. `curves` sums runs up, `results` makes plain data of that, and `verdicts` judges claims.
5. `plots` and `comparison_report` fill a page of `report`.
"""
