"""Curves as a report's charts."""

from collections.abc import Mapping

from wordref_ros.evaluation.curves import Curve
from wordref_ros.evaluation.report.charts import Line, chart
from wordref_ros.evaluation.report.page import Picture


def curves_chart(
    title: str, curves: Mapping[str, Curve], measure: str, across: str = 'objects taught'
) -> Picture:
    """Draw the median and the quartiles of each named curve that has a measure."""
    lines = []
    for place, (name, curve) in enumerate(curves.items()):
        if measure in curve.measures:
            lower, median, upper = curve.quartiles(measure)
            lines.append(Line(name, curve.taught, median, place, (lower, upper)))
    return chart(title, lines, across, logarithmic=measure == 'error')
