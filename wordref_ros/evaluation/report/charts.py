"""Line charts with quartile bands, as SVG."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, NullFormatter
from numpy.typing import ArrayLike

from wordref_ros.evaluation.report.page import Picture

# Okabe and Ito's, which colour-blind readers can tell apart.
_COLOURS = ('#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#333333')
_DASHES = ('-', '--', ':', '-.')


@dataclass(frozen=True)
class Line:
    """A curve, the number of its colour, and the edges of its band if it has one."""

    label: str
    x: ArrayLike
    y: ArrayLike
    colour: int
    band: tuple[ArrayLike, ArrayLike] | None = None


def chart(
    title: str, lines: Sequence[Line], across: str, *, logarithmic: bool = False, unit: bool = True
) -> Picture:
    """Draw lines. The same lines give the same bytes.

    Args:
        title: What is measured.
        lines: At least one.
        across: What the horizontal axis counts.
        logarithmic: The vertical axis is.
        unit: Otherwise, it runs from 0 to 1.
    """
    with mpl.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings('ignore', 'Glyph')  # the browser's fonts will draw the text
        mpl.rcdefaults()
        _set_style()
        figure = Figure()
        axes = figure.subplots()
        handles = [_draw(axes, line) for line in lines]
        axes.set_title(title, loc='left')
        axes.set_xlabel(across)
        axes.margins(x=0)
        axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
        if logarithmic:
            axes.set_yscale('log')
            axes.yaxis.set_major_formatter('{x:g}')
            axes.yaxis.set_minor_formatter(NullFormatter())
        elif unit:
            axes.set_ylim(0, 1.02)
        # A leading space keeps a label that starts with an underscore from being dropped.
        labels = [f' {line.label}' for line in lines]
        columns = max(1, min(3, 50 // (max(map(len, labels)) + 6)))
        figure.legend(handles, labels, loc='lower center', ncols=columns, frameon=False)
        legend = 0.15 + 0.2 * math.ceil(len(lines) / columns)  # inches
        figure.set_size_inches(4.2, 2.75 + legend)
        # Matplotlib 3.6, which Ubuntu 24.04 has, cannot make room for the legend by itself.
        bottom = legend / figure.get_figheight()
        figure.set_layout_engine('constrained', rect=(0, bottom, 1, 1 - bottom))
        file = BytesIO()
        figure.savefig(file, format='svg', metadata={'Date': None, 'Creator': None})
    return Picture(file.getvalue(), 'image/svg+xml', title)


def _set_style() -> None:
    mpl.rc('text', parse_math=False, color='#1d2530')  # dollar signs are dollar signs
    mpl.rc('svg', fonttype='none', hashsalt='wordref')
    mpl.rc('font', size=9)
    mpl.rc('axes', grid=True, edgecolor='#aab2bd', titlesize=10, labelcolor='#626d7b')
    mpl.rc('axes.spines', top=False, right=False)
    mpl.rc('grid', color='#eceff2')
    mpl.rc('xtick', color='#aab2bd', labelcolor='#626d7b')
    mpl.rc('ytick', color='#aab2bd', labelcolor='#626d7b')


def _draw(axes: Axes, line: Line) -> Line2D:
    dashes, place = divmod(line.colour, len(_COLOURS))
    if line.band:
        axes.fill_between(line.x, *line.band, color=_COLOURS[place], alpha=0.16, linewidth=0)
    style = _DASHES[dashes % len(_DASHES)]
    return axes.plot(line.x, line.y, color=_COLOURS[place], linestyle=style, linewidth=1.6)[0]
