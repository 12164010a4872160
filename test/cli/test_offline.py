import os
import shutil
import subprocess
import sys
from itertools import islice, permutations, product
from string import ascii_lowercase

import pytest

from support.toys import HELD_OUT, course, photograph, write_table
from wordref_ros import Robot, WordrefError
from wordref_ros.cli.main import COMMANDS, main
from wordref_ros.recording.frames import read_picture
from wordref_ros.tutoring.model import MAX_VOCABULARY

LESSONS = len(list(course()))


@pytest.fixture(scope='module')
def taught(tmp_path_factory):
    folder = tmp_path_factory.mktemp('taught')
    photograph(folder / 'cup.png', *HELD_OUT, 20)
    with Robot(folder / 'memory.db', shape='hog') as robot:
        robot.learn(write_table(folder))
    return folder


@pytest.fixture
def memory(taught, tmp_path):
    return shutil.copy(taught / 'memory.db', tmp_path)


def test_learn_adds_to_the_robots_own_memory_by_default(wordref, taught, ros_home):
    assert (
        wordref('learn', taught / 'lessons.csv', '--shape', 'hog', '--json').json['lessons']
        == LESSONS
    )
    assert (ros_home / 'wordref' / 'memory.db').is_file()
    assert [lesson['text'] for lesson in wordref('lessons', '--json').json] == [
        text for text, *_ in course()
    ]


def test_describe_names_a_new_combination(wordref, taught, memory):
    [row] = wordref('describe', taught / 'cup.png', '--memory', memory, '--json').json
    [thing] = row['objects']
    assert row['image'] == str(taught / 'cup.png')
    assert len(thing['box']) == 4
    assert [(w['word'], w['channel']) for w in thing['words']] == [
        ('tasse', 'shape'),
        ('verte', 'colour'),
    ]
    assert 'tasse' in wordref('describe', taught / 'cup.png', '--memory', memory).out


def test_describe_gives_one_entry_for_each_row(wordref, taught, memory):
    rows = wordref('describe', taught / 'lessons.csv', '--memory', memory, '--json').json
    assert [row['image'] for row in rows] == [f'{number}.png' for number in range(LESSONS)]


def test_find_lists_the_objects_that_a_phrase_names(wordref, taught, memory):
    def find(*words):
        return wordref('find', *words, taught / 'lessons.csv', '--memory', memory, '--json')

    wanted = {f'{n}.png' for n, (text, *_) in enumerate(course()) if 'voiture verte' in text}
    assert {found['image'] for found in find('les voitures vertes').json} == wanted
    ranked = find('--all', 'voiture verte').json
    assert len(ranked) == LESSONS
    assert {found['image'] for found in ranked[: len(wanted)]} == wanted
    assert 'banane' in find('banane verte').refusal


def test_words_are_the_same_from_the_cache_as_from_the_lessons(wordref, memory):
    words = wordref('words', '--memory', memory, '--json').json
    assert words == wordref('words', '--memory', memory, '--shape', 'hog', '--json').json
    assert len(words) == 8
    [green] = [word for word in words if 'verte' in word['forms']]
    assert (green['word'], green['channel'], green['lessons']) == ('vert', 'colour', 6)
    assert 'referent' not in green


def test_a_corpus_of_symbols_gives_referents(wordref, tmp_path):
    animals = ['pig', 'cow', 'duck', 'bear', 'hen']
    pairs = [*permutations(animals, 2)] * 3
    rows = [f'look at the {named},{named.upper()} {other.upper()}' for named, other in pairs]
    (tmp_path / 'corpus.csv').write_text('\n'.join(['text,objects', *rows, 'hello,']))
    assert (
        wordref('learn', tmp_path / 'corpus.csv', '--language', 'en', '--json').json['lessons']
        == 61
    )
    lexicon = {word['word']: word['referent'] for word in wordref('words', '--json').json}
    assert lexicon == {animal: animal.upper() for animal in animals}


def test_removed_lessons_take_their_words_with_them(wordref, memory, monkeypatch):
    lessons = wordref('lessons', '--memory', memory, '--json').json
    rings = [lesson['id'] for lesson in lessons if 'anneau' in lesson['text']]
    left = wordref('lessons', '--memory', memory, '--json', '--remove', *rings).json
    assert len(left) == LESSONS - len(rings)
    monkeypatch.delattr(Robot, 'words')  # the lexicon was cached again
    words = wordref('words', '--memory', memory, '--json').json
    assert {'lego', 'anneau'} & {word['word'] for word in words} == {'lego'}


def test_nothing_is_half_imported(wordref, taught, memory, tmp_path):
    (tmp_path / 'broken.png').write_bytes(b'not a picture')
    rows = [f'un lego,{taught}/{number}.png' for number in range(12)]
    (tmp_path / 'more.csv').write_text('\n'.join(['text,image', *rows, 'un mur,broken.png']))
    refusal = wordref(
        'learn', taught / 'lessons.csv', tmp_path / 'more.csv', '--memory', memory
    ).refusal
    assert 'more.csv, row 14' in refusal
    assert 'broken.png' in refusal
    assert len(wordref('lessons', '--memory', memory, '--json').json) == LESSONS


@pytest.mark.parametrize(
    ('options', 'cause'),
    [
        (['--learner', 'nfm'], "did you mean 'nmf'"),
        (['--shape', 'nowhere:Nothing'], 'cannot load the shape'),
        (['--learner', 'pathlib:Path'], 'lacks learn'),
        (['--set', 'sead=1'], "did you mean 'seed'"),
        (['--learner', 'nmf', '--set', 'incremental=perhaps'], 'incremental=perhaps'),
        (['--set', 'seed'], 'key=value'),
        (['--language', 'de'], 'invalid choice'),
    ],
)
def test_a_bad_option_is_named(wordref, memory, options, cause):
    assert cause in wordref('words', '--memory', memory, *options).refusal


@pytest.mark.parametrize('command', COMMANDS)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match='0'):
        main([command, '--help'])
    assert f'usage: wordref {command}' in capsys.readouterr().out


def test_python_programs_teach_from_arrays(taught):
    robot = Robot(shape='hog')
    for number, (text, *_) in enumerate(course()):
        robot.teach(text, read_picture(taught / f'{number}.png'))
    [description] = robot.describe(taught / 'cup.png')
    assert [guess.word for guess in description.objects[0].words] == ['tasse', 'verte']
    with pytest.raises(WordrefError, match='uint8'):
        robot.describe(read_picture(taught / 'cup.png') / 255)


def test_without_ros_the_offline_commands_work_and_teach_says_how_to_get_it(taught, memory):
    def run(*words):
        program = "import sys; sys.modules['rclpy'] = None; import wordref_ros.__main__"
        command = [sys.executable, '-c', program, *words]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    assert 'tasse' in run('describe', taught / 'cup.png', '--memory', memory).stdout
    assert 'standalone' in run('teach', 'setup:=sim').stderr


def test_options_may_come_between_sources(wordref, taught, memory):
    table = taught / 'lessons.csv'
    assert (
        wordref('learn', table, '--memory', memory, table, '--json').json['lessons'] == 2 * LESSONS
    )


def test_a_table_past_the_vocabulary_limit_is_refused_before_any_picture_is_read(wordref, tmp_path):
    words = map(''.join, islice(product(ascii_lowercase, repeat=4), MAX_VOCABULARY + 500))
    rows = [f'z{word},absent.png' for word in words]
    (tmp_path / 'absent.png').touch()
    (tmp_path / 'babel.csv').write_text('\n'.join(['text,image', *rows]))
    assert 'at most 20,000 distinct words' in wordref('learn', tmp_path / 'babel.csv').refusal


def test_accents_are_printed_whatever_the_locale(wordref, tmp_path):
    (tmp_path / 'corpus.csv').write_text('text,objects\nun vélo,BIKE\n', 'utf-8')
    assert wordref('learn', tmp_path / 'corpus.csv').status == 0
    plain = {'LC_ALL': 'C', 'PYTHONUTF8': '0', 'PYTHONCOERCECLOCALE': '0'}
    command = [sys.executable, '-m', 'wordref_ros', 'lessons', '--json']
    assert 'vélo'.encode() in subprocess.check_output(command, env={**os.environ, **plain})


def test_an_overlong_sentence_is_refused_with_its_row(wordref, tmp_path):
    (tmp_path / 'long.csv').write_text(f'text,objects\nun chat,CAT\n{"bla " * 300},DOG\n')
    assert 'long.csv, row 3: a sentence of' in wordref('learn', tmp_path / 'long.csv').refusal
