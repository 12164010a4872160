"""`wordref transcribe`: what the robot would hear in recordings."""

import argparse
from pathlib import Path

from wordref_ros.cli.options import add_settings_option
from wordref_ros.cli.output import add_json_option, print_json, print_table
from wordref_ros.language import LANGUAGES
from wordref_ros.parts import check_settings, parse_settings
from wordref_ros.recording.sounds import read_sound
from wordref_ros.speech import LISTENING, RECOGNISERS
from wordref_ros.speech.transcription import hear


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument('audio', nargs='+', metavar='WAV', help='WAV, FLAC, Ogg or MP3 files')
    parser.add_argument(
        '--language', choices=LANGUAGES, default=LANGUAGES[0], help="the speaker's (%(default)s)"
    )
    parser.add_argument(
        '--hearing',
        default=RECOGNISERS.default,
        help=f'the recogniser: {", ".join(RECOGNISERS.choices)} or module:Class (%(default)s)',
    )
    parser.add_argument(
        '--words', default='', help='words to expect, as if they were learnt: "lego, tasse"'
    )
    add_settings_option(parser)
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    """Transcribe each file."""
    settings = parse_settings(arguments.set)
    check_settings(settings, [(RECOGNISERS, arguments.hearing), (LISTENING, LISTENING.default)])
    recogniser = RECOGNISERS.build(arguments.hearing, {'language': arguments.language, **settings})
    listening = LISTENING.build(LISTENING.default, settings)
    words = arguments.words.replace(',', ' ').split()
    for name in arguments.audio:  # so that a bad file is refused before any slow work
        read_sound(Path(name))
    rows = [
        (name, hear(read_sound(Path(name)), recogniser, words, listening))
        for name in arguments.audio
    ]
    if arguments.json:
        print_json([{'audio': name, 'text': text} for name, text in rows])
    else:
        print_table(('audio', 'text'), rows)
