"""What a page may ask of the robot, checked and passed on."""

import asyncio
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from typing import Annotated, Any

import msgspec
import numpy as np
from PIL import Image

from wordref_ros.console.board import Board
from wordref_ros.errors import WordrefError
from wordref_ros.language.tokens import MAX_SENTENCE
from wordref_ros.messages.arrays import Picture
from wordref_ros.messages.camera import Point
from wordref_ros.messages.lessons import Edit
from wordref_ros.messages.scene import Scene
from wordref_ros.messages.talk import Utterance, printable
from wordref_ros.messages.toys import Action, Arrangement, Outcome, Result
from wordref_ros.recording.frames import MAX_PIXELS, decode_picture

MAX_UPLOAD = 20 * 10**6
"""Bytes."""

LIMITS = {
    'characters': MAX_SENTENCE,
    'megabytes': MAX_UPLOAD // 10**6,
    'megapixels': MAX_PIXELS // 10**6,
}

_PHOTOGRAPH_SIDE = 384  # pixels that are sent to the simulator
_PATIENCE = 60.0  # seconds; the first photograph may wait for the segmenter to compile

_Name = Annotated[str, msgspec.Meta(max_length=100)]


class RefusalError(WordrefError):
    """A request that is turned down. The page words `reason` in the tutor's language."""

    def __init__(self, reason: str, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.reason, self.status = reason, status


@dataclass(frozen=True)
class Controls:
    """The console's ways of acting on the robot; each is called from the server's thread."""

    say: Callable[[Utterance], object]
    point: Callable[[Point, Scene], object]
    edit: Callable[[Edit], object]
    mute: Callable[[bool], object]
    run_study: Callable[[bool], object]
    arrange: Callable[[Arrangement], object]


class _Command(msgspec.Struct, tag_field='do', tag=lambda name: name.strip('_').lower()):
    pass


class _Say(_Command):
    text: str


class _Point(_Command):
    track: int


class _Edit(_Command):
    lesson: Annotated[int, msgspec.Meta(gt=0, le=2**53)]
    text: str | None  # None removes the lesson, so it is never a default


class _Mute(_Command):
    on: bool


class _Study(_Command):
    run: bool


class _Arrange(_Command):
    action: Action
    shape: _Name = ''
    colour: _Name = ''
    track: int | None = None


_COMMANDS = msgspec.json.Decoder(_Say | _Point | _Edit | _Mute | _Study | _Arrange)


class Desk:
    """Takes the pages' requests."""

    def __init__(self, board: Board, controls: Controls) -> None:
        self._board = board
        self._controls = controls
        self._outcomes: dict[str, asyncio.Future[Outcome]] = {}
        self._decoding = asyncio.Lock()  # a large photograph takes hundreds of megabytes

    async def obey(self, body: bytes) -> Result:
        """Carry out a command given as JSON."""
        try:
            command = _COMMANDS.decode(body)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise RefusalError('malformed', f'not a command: {error}') from error
        match command:
            case _Say(text):
                utterance = Utterance(uuid.uuid4().hex, _sentence(text))
                self._board.type(utterance)
                self._controls.say(utterance)
            case _Point(track):
                self._controls.point(*self._locate(track))
            case _Edit(lesson, text):
                edit = Edit(lesson, None if text is None else _sentence(text))
                self._require('learner')
                self._controls.edit(edit)
            case _Mute(on):
                self._require('hearing')
                self._controls.mute(on)
            case _Study(run):
                self._controls.run_study(run)
            case _Arrange(action, shape, colour, track):
                point = None if track is None else self._locate(track)[0]
                return await self._arrange(action, shape=shape, colour=colour, point=point)
        return 'done'

    async def put_photograph(self, file: bytes) -> Result:
        """Put an uploaded picture on the simulated table."""
        self._require('sim')
        async with self._decoding:
            photograph = await asyncio.to_thread(_read_photograph, file)
        return await self._arrange('put', photograph=photograph)

    def conclude(self, outcome: Outcome) -> None:
        """Take the simulator's answer to a request."""
        if (awaited := self._outcomes.get(outcome.id)) and not awaited.done():
            awaited.set_result(outcome)

    def repeat(self) -> None:
        """Say again what has had no reply. The learner answers each sentence only once."""
        for utterance in self._board.transcript.waiting():
            self._controls.say(utterance)

    def _locate(self, track: int) -> tuple[Point, Scene]:
        scene = self._board.preview.scene if self._board.preview else Scene(0.0)
        for candidate in scene.tracks:
            if candidate.id == track:
                return candidate.position, scene
        raise RefusalError('gone', f'object {track} is no longer in view', 409)

    def _require(self, node: str) -> None:
        if not self._board.is_running(node):
            raise RefusalError('absent', f'the {node} node is not running', 503)

    async def _arrange(self, action: Action, **details: Any) -> Result:
        self._require('sim')
        request = Arrangement(uuid.uuid4().hex, action, **details)
        awaited = self._outcomes[request.id] = asyncio.get_running_loop().create_future()
        try:
            self._controls.arrange(request)
            outcome: Outcome = await asyncio.wait_for(awaited, _PATIENCE)
        except asyncio.TimeoutError:
            raise RefusalError('absent', 'the sim node did not answer', 503) from None
        finally:
            del self._outcomes[request.id]
        if outcome.result in ('full', 'refused'):
            raise RefusalError(outcome.result, outcome.cause, 409)
        return outcome.result


def _sentence(text: str) -> str:
    sentence = printable(text).strip()
    if not sentence:
        raise RefusalError('empty', 'the sentence is empty')
    if len(sentence) > MAX_SENTENCE:
        raise RefusalError('too_long', f'a sentence has at most {MAX_SENTENCE} characters', 413)
    return sentence


def _read_photograph(file: bytes) -> Picture:
    try:
        Image.open(BytesIO(file), formats=('JPEG', 'PNG', 'WEBP'))  # no other decoder sees it
        image = Image.fromarray(decode_picture(file))
    except (WordrefError, OSError, ValueError, Image.DecompressionBombError) as error:
        message = f'not a JPEG, PNG or WebP picture of at most {LIMITS["megapixels"]} megapixels'
        raise RefusalError('not_a_picture', message, 415) from error
    image.thumbnail((_PHOTOGRAPH_SIDE, _PHOTOGRAPH_SIDE))
    return np.array(image)
