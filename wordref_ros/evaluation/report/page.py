"""The parts of a page, and its HTML. Every string is text: the template escapes them all."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from jinja2 import Environment, PackageLoader, StrictUndefined

Outcome = Literal['holds', 'fails', 'unclear']


@dataclass(frozen=True)
class Picture:
    """An image, and what to say in its place."""

    data: bytes
    media_type: str
    alternative: str = ''

    @property
    def address(self) -> str:
        """The image itself as a URL, so that the page needs no other file."""
        return f'data:{self.media_type};base64,{b64encode(self.data).decode()}'


@dataclass(frozen=True)
class Cell:
    """An entry of a table.

    Attributes:
        text: The entry.
        aside: Shown faintly beside it, such as the figure that a paper printed.
        heat: How strongly to shade it, from -1 (bad) to 1 (good).
    """

    text: str
    aside: str = ''
    heat: float = 0.0


@dataclass(frozen=True)
class Table:
    """Rows whose labels are strings and whose entries are cells.

    Attributes:
        caption: Its title.
        header: A name for each column.
        rows: The labels, then the entries.
        note: Shown below it.
        compact: The columns are narrow, with their names on end.
    """

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    note: str = ''
    compact: bool = False


@dataclass(frozen=True)
class Figure:
    """Charts that belong together."""

    caption: str
    charts: Sequence[Picture]
    note: str = ''


@dataclass(frozen=True)
class Card:
    """A word, a remark on it, and the pictures or symbols that it stands for."""

    title: str
    remark: str
    examples: Sequence[Picture | str]


@dataclass(frozen=True)
class Gallery:
    """Cards that belong together."""

    caption: str
    cards: Sequence[Card]
    note: str = ''


@dataclass(frozen=True)
class Verdict:
    """A paper's claim, where it is made, whether it held in a run, and the figures that say so."""

    claim: str
    section: str
    outcome: Outcome
    evidence: str


Block = str | Table | Figure | Gallery | Verdict
"""A string is a paragraph."""


@dataclass(frozen=True)
class Section:
    """Blocks under a heading."""

    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Page:
    """A whole report.

    Attributes:
        title: Its heading.
        lead: What was done, in a sentence or two.
        facts: Names and values, shown under the lead.
        sections: The rest.
    """

    title: str
    lead: str
    facts: Sequence[tuple[str, str]]
    sections: Sequence[Section]

    def html(self) -> str:
        """Write the page, with no script and nothing to fetch."""
        environment = Environment(
            loader=PackageLoader(__package__, '.'),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        environment.filters['kind'] = lambda block: type(block).__name__
        return environment.get_template('page.html').render(page=self)
