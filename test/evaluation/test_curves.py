import math

from wordref_ros.evaluation.curves import Curve
from wordref_ros.evaluation.runner import Run, Setup


def curve(*runs):
    return Curve(
        Setup(), [Run(list(run), {'img2t': list(run.values())}, {}, [], []) for run in runs]
    )


def test_runs_of_different_lengths_all_count_to_their_last_lesson():
    uneven = curve({1: 0, 2: 0.2, 3: 0.6}, {1: 0, 2: 0.4, 4: 0.8}, {1: 0, 2: 0.6, 4: 0.7, 5: 1})
    assert uneven.taught == [1, 2, 4]
    assert uneven.quartiles('img2t').round(2).tolist() == [
        [0, 0.3, 0.7],
        [0, 0.4, 0.8],
        [0, 0.5, 0.9],
    ]
    assert uneven.final('img2t') == 0.8


def test_runs_that_never_get_there_count_in_the_objects_needed():
    quick, slow, never = {1: 1, 2: 1}, {1: 0, 2: 1}, {1: 0, 2: 0}
    assert curve(quick, slow, never).needed('img2t') == 2
    assert curve(quick, never, never).needed('img2t') == math.inf
