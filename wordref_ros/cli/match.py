"""`wordref match`: learn which gesture goes with which speech, with no transcript."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wordref_ros.cli.options import add_settings_option
from wordref_ros.cli.output import add_json_option, print_json, print_table
from wordref_ros.errors import WordrefError
from wordref_ros.evaluation.mangin2013.scores import matching
from wordref_ros.learning.multimodal import READOUTS
from wordref_ros.learning.multimodal.matcher import Matcher, train
from wordref_ros.parts import check_settings, parse_settings
from wordref_ros.recording import pairs
from wordref_ros.recording.matchers import check_destination, read_matcher, save_matcher
from wordref_ros.recording.tables import Row

_BEST = 5  # answers to a question


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    add = parser.add_argument
    add('train', type=Path, nargs='?', metavar='TRAIN', help='a pair table to learn from')
    add('--model', type=Path, metavar='FILE', help='in place of TRAIN, a model that was saved')
    add('--test', type=Path, metavar='TEST', help='a pair table to score')
    add('--save', type=Path, metavar='FILE', help='keep the model, as plain arrays (.npz)')
    add('--audio', type=Path, metavar='WAV', help='name the best gestures for this recording')
    add('--motion', type=Path, metavar='NPY', help='name the best recordings for this gesture')
    add('--among', type=Path, metavar='TABLE', help='the pair table to choose from (TRAIN)')
    add('--speaker', default='', metavar='NAME', help='who speaks in --audio, if TRAIN has them')
    add('--joints', type=Path, metavar='JSON', help="a list of the joints' names (UTD-MHAD's)")
    add('--readout', metavar='NAME', help=f'{" or ".join(READOUTS.choices)} ({READOUTS.default})')
    add_settings_option(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    """Train or load a model, then score it or ask it."""
    _check(arguments)
    joints = pairs.read_joints(arguments.joints) if arguments.joints else pairs.UTD_MHAD
    taught, test, among = (
        pairs.read_pair_table(path) if path else []
        for path in (arguments.train, arguments.test, arguments.among)
    )
    _check_truth(test)
    matcher = _train(arguments, taught, joints) if taught else read_matcher(arguments.model)
    result: dict[str, object] = {'pairs': len(taught)} if taught else {}
    if test:
        result |= _score(matcher, test, joints) | {'also_in_training': _shared(taught, test)}
    answers = _answer(matcher, arguments, among or taught, joints)
    if arguments.json:
        print_json(result | answers)
        return
    if result:
        print_table(['measure', 'value'], [(k.replace('_', ' '), v) for k, v in result.items()])
    for ranked in answers.values():
        print_table(list(ranked[0]), [list(answer.values()) for answer in ranked])


def _check(arguments: argparse.Namespace) -> None:
    is_asked = arguments.audio or arguments.motion
    if bool(arguments.train) == bool(arguments.model):
        raise WordrefError('give either a pair table to learn from, or --model')
    if arguments.model and (arguments.save or arguments.readout or arguments.set):
        raise WordrefError('--save, --readout and --set are for training, not for --model')
    if not (is_asked or arguments.test or arguments.save):
        raise WordrefError('there is nothing to do: give --test, --save, --audio or --motion')
    if is_asked and not (arguments.among or arguments.train):
        raise WordrefError('give --among, a pair table whose recordings are chosen from')
    if (arguments.among and not is_asked) or (arguments.speaker and not arguments.audio):
        raise WordrefError('--among goes with --audio or --motion, and --speaker with --audio')
    if arguments.save:
        check_destination(arguments.save)


def _check_truth(rows: Sequence[Row]) -> None:
    lacking = [row for row in rows if not row['truth']]
    if 0 < len(lacking) < len(rows):
        raise lacking[0].error('it has no truth, though other rows do')


def _train(arguments: argparse.Namespace, rows: Sequence[Row], joints: Sequence[str]) -> Matcher:
    choice, settings = arguments.readout or READOUTS.default, parse_settings(arguments.set)
    check_settings(settings, [(READOUTS, choice)])
    if len(rows) < 2:
        raise WordrefError(f'{arguments.train}: one pair is too few to learn from')
    training = pairs.read_pairs(rows, joints)
    matcher = train(READOUTS.build(choice, settings), training.speech, training.gestures)
    if arguments.save:
        save_matcher(matcher, arguments.save)
    return matcher


def _score(matcher: Matcher, rows: Sequence[Row], joints: Sequence[str]) -> dict[str, object]:
    test = pairs.read_pairs(rows, joints)
    truth = test.truth
    if not any(truth):
        print('With no truth column, only the gesture of the same row is right.', file=sys.stderr)
        truth = [str(row.file('motion')) for row in rows]
    if len(set(truth)) < 2:
        raise WordrefError(f'{rows[0].table}: with a single class there is nothing to choose from')
    forward, backward = (
        matching(fits, truth, truth) for fits in matcher.similarities(test.speech, test.gestures)
    )
    return {
        'test_pairs': len(rows),
        'classes': len(set(truth)),
        'chance': 1 / len(set(truth)),
        'sound_to_motion': forward,
        'motion_to_sound': backward,
    }


def _shared(taught: Sequence[Row], test: Sequence[Row]) -> int | None:
    """Count the recordings on both sides of the split; a saved model does not know its own."""
    these, those = (
        {path.resolve() for row in rows for path in map(row.file, ('audio', 'motion')) if path}
        for rows in (taught, test)
    )
    if count := len(these & those):
        print(f'{count} test recordings were trained on, which flatters it.', file=sys.stderr)
    return count if taught else None


def _answer(
    matcher: Matcher, arguments: argparse.Namespace, rows: Sequence[Row], joints: Sequence[str]
) -> dict[str, list[dict[str, object]]]:
    if not (arguments.audio or arguments.motion):
        return {}
    known, fits = pairs.read_pairs(rows, joints), {}
    if arguments.audio:
        speech = pairs.read_speech(arguments.audio, arguments.speaker)
        fits['motion'] = matcher.similarities([speech], known.gestures)[0][0]
    if arguments.motion:
        gesture = pairs.read_gesture(arguments.motion, joints)
        fits['audio'] = matcher.similarities(known.speech, [gesture])[1][0]
    answers = {}
    for column, scores in fits.items():
        best: dict[str, dict[str, object]] = {}
        for at in np.argsort(-scores, kind='stable'):
            name, truth = rows[at][column], rows[at]['truth']
            best.setdefault(name, {column: name, 'truth': truth, 'similarity': float(scores[at])})
        answers[f'best_{column}'] = list(best.values())[:_BEST]
    return answers
