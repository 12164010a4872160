"""Takes one participant through the phases, by the caller's steady clock."""

from wordref_ros.messages.study import Phase, State
from wordref_ros.studies.participant import Participant, Progress


class Conductor:
    """Each phase waits for the experimenter to start it. After a crash, it resumes paused."""

    def __init__(self, participant: Participant) -> None:
        self._participant = participant
        self._ticked: float | None = None  # None unless the phase is running
        if participant.progress != Progress() and self.state != 'finished':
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

    def run(self, on: bool, now: float) -> None:
        """Start, resume or pause the phase."""
        self.tick(now)
        if self.state != 'finished' and on != (self.state == 'running'):
            self.log({'waiting': 'started', 'paused': 'resumed', 'running': 'paused'}[self.state])
            self._ticked = now if on else None

    def tick(self, now: float) -> None:
        """Let time pass, and end the phase if its time is up."""
        if self._ticked is None:
            return
        progress = self._participant.progress
        length = self._participant.phases[self._index].minutes * 60
        seconds = min(progress.seconds + now - self._ticked, length)
        self._participant.save(Progress(progress.done, seconds))
        self._ticked = now
        if seconds == length:
            self.log('ended')
            self._participant.save(Progress(progress.done + 1))
            self._ticked = None

    def log(self, event: str, text: str = '', lesson: int | None = None) -> None:
        """Record something that happened, unless the study is over."""
        if self.state != 'finished':
            self._participant.log(self._participant.phases[self._index].name, event, text, lesson)

    @property
    def _index(self) -> int:
        return min(self._participant.progress.done, len(self._participant.phases) - 1)
