"""Takes one participant through the phases, by the caller's steady clock."""

from wordref_ros.errors import WordrefError
from wordref_ros.messages.health import Health, Level
from wordref_ros.messages.study import Phase, State
from wordref_ros.studies.participant import Participant, Progress


class Conductor:
    """Each phase waits for the experimenter to start it. After a crash, it resumes paused.

    It also pauses when the disk takes no more, and writes what it was holding once there is room.
    """

    def __init__(self, participant: Participant) -> None:
        self._participant = participant
        self._ticked: float | None = None  # None unless the phase is running
        self._trouble: str | None = None
        if participant.progress != Progress():
            self.log('reopened')

    @property
    def state(self) -> State:
        """Say whether the clock is running, and if not, why."""
        if self._participant.has_finished:
            return 'finished'
        if self._ticked is not None:
            return 'running'
        return 'paused' if self._participant.progress.seconds else 'waiting'

    def phase(self) -> Phase:
        """Describe the current phase; the last one, once the study has finished."""
        phases, index = self._participant.phases, self._index
        scenario = phases[index]
        left = scenario.minutes * 60 - self._participant.progress.seconds
        return Phase(
            number=index + 1,
            count=len(phases),
            name=scenario.name,
            state=self.state,
            seconds_left=0.0 if self.state == 'finished' else left,
            memory=str(self._participant.memory(index)),
            curiosity=scenario.curiosity,
            tests=scenario.tests,
        )

    def health(self) -> Health:
        """Say where the study stands, or why it cannot go on."""
        if self._trouble:
            return Health(Level.ERROR, f'{self._trouble}; the study waits until that is mended')
        phase = self.phase()
        return Health(Level.OK, f'phase {phase.number} of {phase.count} is {phase.state}')

    def run(self, on: bool, now: float) -> None:
        """Start, resume or pause the phase."""
        self.tick(now)
        if self.state != 'finished' and on != (self.state == 'running') and not self._trouble:
            self._note({'waiting': 'started', 'paused': 'resumed', 'running': 'paused'}[self.state])
            self._ticked = now if on else None
            self._save()

    def tick(self, now: float) -> None:
        """Let time pass, and end the phase if its time is up."""
        if self._ticked is None and not self._trouble:
            return
        if self._ticked is not None:
            participant, done = self._participant, self._participant.progress.done
            length = participant.phases[done].minutes * 60
            seconds = min(participant.progress.seconds + now - self._ticked, length)
            participant.progress, self._ticked = Progress(done, seconds), now
            if seconds == length:
                self._note('ended')
                participant.progress, self._ticked = Progress(done + 1), None
        self._save()

    def log(self, event: str, text: str = '', lesson: int | None = None) -> None:
        """Record something that happened, unless the study is over."""
        if self.state != 'finished':
            self._note(event, text, lesson)
            self._save()

    def _note(self, event: str, text: str = '', lesson: int | None = None) -> None:
        self._participant.log(self._participant.phases[self._index].name, event, text, lesson)

    def _save(self) -> None:
        try:
            self._participant.save()
            self._trouble = None
        except WordrefError as error:
            self._trouble = str(error)
            if self._ticked is not None:
                self._note('paused', self._trouble)
                self._ticked = None

    @property
    def _index(self) -> int:
        return min(self._participant.progress.done, len(self._participant.phases) - 1)
