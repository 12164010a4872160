"""Bags that are cut short or corrupted, by seeded mutations."""

from contextlib import closing
from dataclasses import replace

import pytest

from support.bags import START, Tape
from support.damage import mutations
from wordref_ros.errors import WordrefError
from wordref_ros.messages import wire
from wordref_ros.messages.lessons import Change, Lesson
from wordref_ros.recording.bags import Reading
from wordref_ros.recording.bags import format as fmt
from wordref_ros.recording.bags.packing import pack
from wordref_ros.recording.bags.recorded import RecordedSession
from wordref_ros.recording.bags.writer import BagWriter

LESSONS = [Lesson(f'un mot{n}', 'fr', START + n, symbols=(f'THING{n}',)) for n in range(20)]
CHANGES = [Change('added', n, replace(each, id=n)) for n, each in enumerate(LESSONS, 1)]
TEXTS = [lesson.text for lesson in LESSONS]


@pytest.fixture(scope='module')
def ours(tmp_path_factory):
    folder = tmp_path_factory.mktemp('ours')
    with closing(BagWriter(folder)) as bag:
        for change in CHANGES:
            data = pack(fmt.STRING, data=wire.encode(change))
            bag.write(fmt.LESSON, fmt.STRING, change.lesson.time, data)
            bag.flush()
    return next(folder.glob('*.mcap')).read_bytes()


def read(path, content):
    """The texts of the lessons found and the notes of loss; a refusal is a note too."""
    path.write_bytes(content)
    try:
        with closing(RecordedSession(path, Reading())) as session:
            found = list(session.lessons('fr', {}))
    except WordrefError as error:
        found = [str(error)]
    notes = [each for each in found if isinstance(each, str)]
    assert all(note.startswith(str(path)) and note.isprintable() for note in notes)
    return [each.text for each in found if isinstance(each, Lesson)], notes


def test_our_bags_never_lose_or_change_a_lesson_in_silence(ours, tmp_path):
    partial = 0
    for content in mutations(ours, 400):
        texts, notes = read(tmp_path / 'bag.mcap', content)
        assert texts == [text for text in TEXTS if text in texts]
        assert texts == TEXTS or len(notes) == 1
        partial += 0 < len(texts) < len(TEXTS)
    assert partial > 60


def test_a_crash_costs_only_the_end_and_a_bad_chunk_only_itself(ours, tmp_path):
    at = ours.index(b'un mot12')
    texts, [note] = read(tmp_path / 'bag.mcap', ours[:at])
    assert texts == TEXTS[:12]
    assert '12 messages over 11 s were recovered' in note
    texts, [note] = read(tmp_path / 'bag.mcap', ours[:at] + bytes(50) + ours[at + 50 :])
    assert texts == TEXTS[:12] + TEXTS[13:]
    assert 'gave 19 lessons' in note


@pytest.mark.parametrize('kind', ['db3', 'db3.zstd', 'bag'])
def test_other_containers_give_lessons_or_one_line(tmp_path, kind):
    tape = Tape(ros1=kind == 'bag')
    for change in CHANGES:
        tape.tell(change.id, fmt.LESSON, change)
    bag = tape.write(tmp_path / 'a.bag', 'SQLITE3', 'FILE' if 'zstd' in kind else 'NONE')
    whole = (bag if bag.is_file() else next(bag.glob(f'*.{kind}'))).read_bytes()
    assert read(tmp_path / f'b.{kind}', whole) == (TEXTS, [])
    outcomes = [read(tmp_path / f'b.{kind}', content) for content in mutations(whole, 80)]
    assert all(len(notes) <= 1 and (texts or notes) for texts, notes in outcomes)
    assert all(notes or texts == TEXTS for texts, notes in outcomes[::6])  # those cut short


@pytest.mark.parametrize(
    ('name', 'content', 'cause'),
    [
        ('a.mcap', b'', 'does not begin as an MCAP file'),
        ('a.db3', b'not a database' * 99, 'not a database'),
        ('a.bag', b'#ROSBAG V2.0\n', 'a.bag cannot be read'),
        ('a.bag', None, 'no such file'),
        ('', None, 'not a bag'),
    ],
)
def test_a_refused_bag_leaves_the_memory_as_it_was(learn, ours, tmp_path, name, content, cause):
    (tmp_path / 'good.mcap').write_bytes(ours)
    assert len(learn(tmp_path / 'good.mcap').lessons) == 20
    (tmp_path / 'bad').mkdir()
    if content is not None:
        (tmp_path / 'bad' / name).write_bytes(content)
    outcome = learn(tmp_path / 'good.mcap', tmp_path / 'bad' / name)
    assert cause in outcome.refusal
    assert len(outcome.lessons) == 20
