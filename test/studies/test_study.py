import csv
import shutil
from collections import Counter
from itertools import pairwise

import pytest

from support.damage import full_disk, mutations, read_each
from wordref_ros.errors import WordrefError
from wordref_ros.messages.health import Level
from wordref_ros.ros.setups import CONFIG
from wordref_ros.studies.conductor import Conductor
from wordref_ros.studies.participant import Participant
from wordref_ros.studies.protocol import Protocol, Scenario, read_protocol

SETUP = {'learner': 'nmf'}


@pytest.fixture
def protocol():
    return read_protocol(CONFIG / 'chen2017_study.yaml')


def events(participant):
    with (participant.folder / 'events.csv').open(encoding='utf-8-sig', newline='') as file:
        return list(csv.DictReader(file))


def test_the_shipped_study_is_the_thesiss(protocol, ros_home):
    assert protocol.practice.minutes == 15
    conditions = [(s.minutes, s.tests, s.curiosity) for s in protocol.scenarios]
    assert conditions == [(10, tests, curious) for tests in (1, 0) for curious in (1, 0)]
    assert protocol.folder.startswith(str(ros_home))


@pytest.mark.parametrize('count', [2, 3, 4, 5, 6])
def test_orders_balance_places_and_neighbours(count):
    orders = Protocol(tuple(Scenario(f's{n}', 1) for n in range(count))).orders()
    places = Counter(place for order in orders for place in enumerate(order))
    neighbours = Counter(pair for order in orders for pair in pairwise(order))
    assert (len(places), len(set(places.values()))) == (count * count, 1)
    assert (len(neighbours), len(set(neighbours.values()))) == (count * (count - 1), 1)


def test_participants_take_the_orders_in_turn_and_refill_a_withdrawal(protocol):
    people = [Participant(protocol, name, SETUP) for name in ('zoé', 'p2', 'p3', 'p4')]
    assert [person.phases for person in people] == protocol.orders()
    shutil.rmtree(people[2].folder)
    assert Participant(protocol, 'p5', SETUP).phases == people[2].phases


def test_the_clock_runs_only_when_told_to_and_survives_a_crash(protocol):
    study = Conductor(Participant(protocol, 'p1', SETUP))
    study.tick(50)
    assert (study.phase().state, study.phase().seconds_left) == ('waiting', 900)
    study.run(True, 100), study.run(False, 160), study.run(True, 500), study.tick(540)

    participant = Participant(protocol, 'p1', SETUP)
    study = Conductor(participant)
    assert (study.phase().state, study.phase().seconds_left) == ('paused', 800)
    memories = set()
    for number in range(1, 6):
        assert study.phase().number == number
        memories.add(study.phase().memory)
        study.run(True, 0), study.tick(1000)
    assert (study.phase().state, len(memories)) == ('finished', 5)
    happened = [row['event'] for row in events(participant)]
    assert happened[:6] == ['started', 'paused', 'resumed', 'reopened', 'resumed', 'ended']


def test_what_a_participant_says_stays_text(protocol):
    participant = Participant(protocol, 'p1', SETUP)
    for text in ('=HYPERLINK("x")', 'un "dé",\nvert'):
        Conductor(participant).log('tutor', text)
    assert [row['text'] for row in events(participant)] == ['\'=HYPERLINK("x")', 'un "dé",\nvert']


def test_a_full_disk_pauses_the_study_and_loses_no_event(protocol):
    participant = Participant(protocol, 'p1', SETUP)
    study = Conductor(participant)
    study.run(True, 0), study.tick(10)
    with full_disk((participant.folder / 'events.csv').stat().st_size + 9):
        study.log('tutor', 'une tasse')
        study.run(True, 20), study.tick(30)
        assert (study.phase().state, study.health().level) == ('paused', Level.ERROR)
        assert 'events.csv: File too large' in study.health().message
        assert len(events(participant)) == 1
    study.run(True, 40)
    assert (study.phase().seconds_left, study.health().level) == (890, Level.OK)
    happened = [row['event'] for row in events(participant)]
    assert happened == ['started', 'tutor', 'paused', 'resumed']


def test_an_enrolment_that_the_disk_refuses_does_not_use_up_the_id(protocol):
    with pytest.raises(WordrefError, match='cannot write'), full_disk(100):
        Participant(protocol, 'p1', SETUP)
    assert Participant(protocol, 'p1', SETUP).phases == protocol.orders()[0]


@pytest.mark.parametrize('name', ['progress.json', 'settings.json'])
def test_a_damaged_folder_is_resumed_or_refused(protocol, name):
    def resume(_):
        try:
            return Conductor(Participant(protocol, 'p1', SETUP)).phase()
        except WordrefError as error:  # which may name only the folder
            raise WordrefError(f'{name}: {error}') from error

    path = Participant(protocol, 'p1', SETUP).folder / name
    contents = mutations(path.read_bytes(), tokens=(b'-1', b'9' * 30, b'\xff', b'[' * 5000))
    assert all(1 <= phase.number <= 5 for phase in read_each(path, contents, resume))


def test_an_existing_folder_is_never_taken_over(protocol):
    folder = Participant(protocol, 'p1', SETUP).folder
    with pytest.raises(WordrefError, match='begun with learner:=nmf'):
        Participant(protocol, 'p1', {'learner': 'lda'})
    with pytest.raises(WordrefError, match='other scenarios'):
        Participant(Protocol(protocol.scenarios[:2], folder=protocol.folder), 'p1', SETUP)
    (folder.parent / 'notes').mkdir()
    with pytest.raises(WordrefError, match="not a participant's folder"):
        Participant(protocol, 'notes', SETUP)
    assert not list((folder.parent / 'notes').iterdir())


@pytest.mark.parametrize('name', ['..', '../p1', 'a/b', '.hidden', 'p1\n'])
def test_an_id_cannot_leave_the_studys_folder(protocol, name):
    with pytest.raises(WordrefError, match='must be letters'):
        Participant(protocol, name, SETUP)
