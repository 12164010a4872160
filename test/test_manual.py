"""The manual's links, names, commands and messages are those of today's code."""

import inspect
import re
import shlex
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

import wordref_ros
from support.guide import DOCS, blocks, section
from wordref_ros.cli.main import COMMANDS, _parse
from wordref_ros.curiosity import STRATEGIES
from wordref_ros.features import COLOURS, SHAPES
from wordref_ros.language.tokens import MAX_SENTENCE
from wordref_ros.learning import LEARNERS
from wordref_ros.learning.multimodal import READOUTS
from wordref_ros.messages import pictures
from wordref_ros.recording import frames
from wordref_ros.ros.arguments import ARGUMENTS, parse_arguments, resolve
from wordref_ros.ros.setups import Setup
from wordref_ros.simulation.options import TUTORS
from wordref_ros.speech import LISTENING, RECOGNISERS, VOICES
from wordref_ros.studies.protocol import read_protocol
from wordref_ros.tutoring.model import MAX_VOCABULARY
from wordref_ros.tutoring.thinker import BACKLOG, MAX_SENTENCES, WINDOW
from wordref_ros.vision.orientation import ORIENTATIONS
from wordref_ros.vision.segmentation import SEGMENTERS

PAGES = [DOCS.parent / 'README.md', *sorted(DOCS.glob('*.md'))]
PACKAGE = Path(wordref_ros.__file__).parent
FAMILIES = (
    LEARNERS, STRATEGIES, SHAPES, COLOURS, SEGMENTERS, ORIENTATIONS, RECOGNISERS, LISTENING, VOICES,
    TUTORS, READOUTS,
)  # fmt: skip

each_page = pytest.mark.parametrize('page', PAGES, ids=lambda page: page.name)


def quoted(text):
    return re.findall(r'`([^`]+)`', text)


def rows(text):
    """The cells of the tables' rows, without their headers."""
    lines = re.findall(r'^\|(?!---)(.*)\|$(?!\n\|---)', text, re.MULTILINE)
    return [[cell.strip() for cell in line.split('|')] for line in lines]


def listed(heading, column=0):
    return {name for row in rows(section('reference', heading)) for name in quoted(row[column])}


def anchors(page):
    prose = re.sub(r'```.*?```', '', page.read_text('utf-8'), flags=re.DOTALL)
    headings = re.findall(r'^#+ (.*)', prose, re.MULTILINE)
    return {re.sub(r'[^\w -]', '', heading.lower()).replace(' ', '-') for heading in headings}


@each_page
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r'\]\((?!http)([^)#]*)#?([^)]*)\)', page.read_text('utf-8')):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@each_page
def test_every_command_shown_is_accepted(page):
    for block in re.findall(r'```sh\n(.*?)```', page.read_text('utf-8'), re.DOTALL):
        for line in block.replace('\\\n', '').splitlines():
            words = shlex.split(line, comments=True)
            if words[:1] == ['wordref'] and '--help' not in words:
                _parse(words[1:])
            if 'wordref' in words and (given := [word for word in words if ':=' in word]):
                resolve(parse_arguments(given))


def test_the_setup_and_the_study_shown_are_read(tmp_path):
    file = tmp_path / 'shown.yaml'
    file.write_text(blocks('Describe your robot', 'yaml', page='robot')[0])
    assert resolve({'setup': str(file)}).neck.camera_on == 'head'
    file.write_text(blocks('Files', 'yaml', page='reference')[0])
    assert len(read_protocol(file).orders()) == 2


def test_the_reference_has_every_argument_with_its_choices():
    assert listed('Launch arguments') == set(ARGUMENTS)
    values = {row[0]: quoted(row[1]) for row in rows(section('reference', 'Launch arguments'))}
    for name, argument in ARGUMENTS.items():
        assert not argument.choices or values[f'`{name}`'] == list(argument.choices)


def test_the_reference_has_every_key_of_a_setup():
    keys = set()
    for name, value in vars(Setup()).items():
        inner = [f'{name}.{key.name}' for key in fields(value)] if is_dataclass(value) else []
        keys.update(inner or [name])
    assert keys - set(ARGUMENTS) <= listed('Setup files')


def test_the_reference_has_every_parameter():
    parts = [family.load(choice) for family in FAMILIES for choice in family.choices]
    keys = {key for part in parts for key in inspect.signature(part).parameters}
    assert listed('Parameters', column=1) == keys - {'language', 'seed'}


def test_the_reference_has_every_public_topic():
    source = (PACKAGE / 'ros' / 'topics.py').read_text('utf-8')
    public, _ = source.split('# For other programs.')[1].split('# Between our nodes.')
    assert set(re.findall(r"'(/[\w/]+)'", public)) <= listed('Topics')


def test_the_reference_has_every_command_and_python_name():
    assert {usage.split()[0] for usage in listed('Commands')} == set(COMMANDS)
    assert set(wordref_ros.__all__) <= set(quoted(section('reference', 'Python')))


@pytest.mark.parametrize(
    ('what', 'limit'),
    [
        ('A sentence', f'{MAX_SENTENCE:,} characters'),
        ('Distinct words in a memory', f'{MAX_VOCABULARY:,}'),
        ('Sentences', f'{MAX_SENTENCES:,} in any {WINDOW:g} s'),
        ('Messages waiting for the learner', f'{BACKLOG // 2:,}'),
        ("A camera's image", f'{pictures.MAX_PIXELS // 10**6} megapixels'),
        ('A picture file', f'{frames.MAX_PIXELS // 10**6} megapixels'),
        ('Objects in a mask', f'{frames.MAX_OBJECTS}'),
    ],
)
def test_the_reference_states_each_limit(what, limit):
    stated = {row[0]: row[1] for row in rows(section('reference', 'Limits'))}
    assert stated[what].split(', ')[0] == limit


def test_troubleshooting_quotes_messages_as_they_are_worded():
    files = [*PACKAGE.rglob('*.py'), *PACKAGE.glob('language/*.yaml')]
    source = re.sub(r'[\'"]\n\s*f?[\'"]', '', ''.join(file.read_text('utf-8') for file in files))
    symptoms = [row[:-1] for row in rows((DOCS / 'troubleshooting.md').read_text('utf-8'))]
    pieces = [p.strip() for row in symptoms for q in quoted(' '.join(row)) for p in q.split('...')]
    assert len(pieces) > 50
    assert [piece for piece in pieces if piece not in source] == []
