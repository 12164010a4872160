"""Teaching with no recogniser: speech is only ever sound, and the cues for asking are typed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from wordref_ros.errors import WordrefError
from wordref_ros.language.intents import Intent, Sentence
from wordref_ros.learning import ACOUSTIC_LEARNERS
from wordref_ros.learning.multimodal.acoustic import AcousticLearner
from wordref_ros.learning.protocol import Percept
from wordref_ros.learning.wordless import Wordless
from wordref_ros.messages.lessons import Change, Lesson
from wordref_ros.messages.talk import SOUND, Reply, Utterance
from wordref_ros.messages.words import SURE_ENOUGH
from wordref_ros.speech.samples import from_flac, to_flac
from wordref_ros.tutoring.dialogue import Dialogue, Turn
from wordref_ros.tutoring.memory import Memory, Outline
from wordref_ros.tutoring.model import Model
from wordref_ros.tutoring.pupil import Pupil
from wordref_ros.tutoring.session import Session

_REQUEST_LASTS = 20.0  # seconds within which the tutor must begin to say what to look for


class _Curious(Wordless):
    """What curiosity sees of the acoustic learner."""

    def __init__(self, learner: AcousticLearner) -> None:
        self._learner = learner

    def interest(self, thing: Percept) -> float:
        return self._learner.interest(thing)


class AcousticModel(Model):
    """What the lessons that have their sound amount to."""

    def __init__(self, acoustic: AcousticLearner, memory: Memory) -> None:
        super().__init__(_Curious(acoustic))
        self.acoustic = acoustic
        self._memory = memory
        self._lessons: list[int] = []

    def take(self, lesson: Outline, objects: Sequence[Percept]) -> None:
        """Learn the next lesson."""
        if objects and lesson.kind != 'deny' and (audio := self._memory.audio(lesson.id)):
            self.acoustic.learn(objects, from_flac(audio))
            self.taught += objects
            self._lessons.append(lesson.id)

    def spoken_name(self, thing: Percept) -> bytes | None:
        """Give the stretch of the tutor's speech that best names an object, as a FLAC file."""
        stretch = self.acoustic.name(thing)
        if stretch and (audio := self._memory.audio(self._lessons[stretch.lesson])):
            return to_flac(from_flac(audio)[stretch.start : stretch.end])
        return None


class AcousticPupil(Pupil):
    """A memory, and the acoustic model derived from it."""

    @property
    def model(self) -> AcousticModel:
        """What the lessons that have their sound amount to."""
        return cast('AcousticModel', super().model)

    def _new_model(self) -> AcousticModel:
        learner = ACOUSTIC_LEARNERS.build(self._recipe.learner, self._recipe.settings)
        return AcousticModel(learner, self.memory)


class AcousticDialogue(Dialogue):
    """Speech teaches, unless a typed request to find something has just made it a question."""

    _pupil: AcousticPupil
    _audio: bytes | None = None  # of the sentence in hand
    _requested: float | None = None  # when the tutor asked it to find what is said next

    def listen(self, audio: bytes, start: float, end: float, now: float) -> Turn:
        """Respond to speech, given as a FLAC file."""
        try:
            from_flac(audio)
        except WordrefError as error:
            return replace(self._say('not_understood'), trouble=str(error))
        self._audio = audio
        try:
            return self.hear(SOUND, start, end, now)
        finally:
            self._audio = None

    def awaits_name(self, time: float) -> bool:
        """Tell whether speech that begins at this time says what to look for."""
        return self._requested is not None and time - self._requested < _REQUEST_LASTS

    def _respond(
        self, sentence: Sentence, text: str, span: tuple[float, float], now: float
    ) -> Turn:
        respond = self._look_for if self.awaits_name(span[0]) else self._keep
        if self._audio or sentence.intent != Intent.REPEAT:
            self._requested = None
        if self._audio:
            return respond(self._audio, span, now)
        match sentence.intent:
            case Intent.FIND:
                self._requested = now
                return self._say('say_it')
            case Intent.ASK:
                return self._name(span, now)
            case Intent.REPEAT if self._last_said == SOUND:
                return self._name(span, now)
            case Intent.STATE | Intent.CHECK:
                return self._say('sound_only')
        return super()._respond(sentence, text, span, now)

    def _keep(self, audio: bytes, span: tuple[float, float], now: float) -> Turn:
        sightings = self._meant(*span, single=False)
        views = tuple(sighting.view for sighting in sightings)
        lesson = self._pupil.add(
            Lesson(SOUND, self.language, now, views, audio=audio),
            [self._perceive(sighting) for sighting in sightings],
        )
        self._undoable.append((lesson.id, SOUND))
        self._attention.talk_about(*span, now)
        reply = replace(self._say('noted').reply, lesson=lesson.id)
        return Turn(reply, Change('added', lesson.id, lesson))

    def _look_for(self, audio: bytes, span: tuple[float, float], now: float) -> Turn:
        sightings = self._sightings(self._attention.in_view(*span), span[1])
        objects = [self._perceive(sighting) for sighting in sightings]
        scores = self._pupil.model.acoustic.find(from_flac(audio), objects)
        if max(scores) < SURE_ENOUGH:
            return self._say('none_like_it')
        track = sightings[scores.index(max(scores))].track
        self._attention.designate(track, now)
        return Turn(replace(self._say('there').reply, shown=self._attention.position(track)))

    def _name(self, span: tuple[float, float], now: float) -> Turn:
        sighting = self._meant(*span, single=True)[-1]
        self._attention.talk_about(*span, now)
        name = self._pupil.model.spoken_name(self._perceive(sighting))
        return Turn(Reply(SOUND, audio=name)) if name else self._say('unknown')

    def _undo(self) -> Turn:
        turn = super()._undo()
        return replace(turn, reply=self._say('noted').reply) if turn.change else turn


class AcousticSession(Session):
    """A session whose dialogue is given the sound of each sentence."""

    dialogue: AcousticDialogue
    _dialogue_class = AcousticDialogue

    def wonder(self, track: int, now: float) -> Turn | None:
        """Ask about an object, unless the answer would be taken for what to look for."""
        return None if self.dialogue.awaits_name(now) else super().wonder(track, now)

    def _turn(self, utterance: Utterance, start: float, end: float, now: float) -> Turn:
        if utterance.audio:
            return self.dialogue.listen(utterance.audio, start, end, now)
        return super()._turn(utterance, start, end, now)
