"""The simulator node: a camera and a tutor, on the same topics as real ones."""

from concurrent.futures import Future, ThreadPoolExecutor

import rclpy.node

from wordref_ros.messages.health import Health, Level
from wordref_ros.messages.talk import Quiz
from wordref_ros.messages.toys import Arrangement, Playroom
from wordref_ros.ros import topics
from wordref_ros.ros.film import CameraOutput
from wordref_ros.ros.node import Node
from wordref_ros.ros.setups import Setup
from wordref_ros.simulation.curriculum import Curriculum
from wordref_ros.simulation.cutouts import print_out
from wordref_ros.simulation.options import TUTORS
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.session import BRISK, VIEWPOINT, WATCHABLE, Session
from wordref_ros.simulation.visitor import arrange, playroom
from wordref_ros.simulation.world import Thing

_RATE = 15  # frames a second, as in the thesis


class SimNode(Node):
    """Of the robot it knows what a person would: that it is awake, its words and its gaze."""

    def __init__(self, ros: rclpy.node.Node, setup: Setup) -> None:
        super().__init__(ros, setup)
        options = TUTORS.build(TUTORS.default, setup.set)
        self._session = Session(
            setup.language,
            pace=BRISK if options.pace == 'brisk' else WATCHABLE,
            curriculum=Curriculum(options.lessons, options.questions),
            renderer=Renderer(table=options.table, viewpoint=VIEWPOINT, seed=options.seed),
            seed=options.seed,
        )
        self._publish = CameraOutput(ros, setup.camera).publish
        self._say = self.publisher(topics.HEARD)
        self._quiz = self.publisher(topics.QUIZ)
        self._playroom = self.publisher(topics.PLAYROOM)
        self._arranged = self.publisher(topics.ARRANGED)
        self._shown: Playroom | None = None
        self._printer = ThreadPoolExecutor(1)  # cutting out a photograph must not stop the camera
        self._asleep = {'gaze', 'learner'}
        self.subscribe(topics.SAY, lambda text: self._session.hear(text, self.now()))
        self.subscribe(topics.LOOK_AT, self._see_gaze)
        self.subscribe(topics.LEXICON, lambda _: self._asleep.discard('learner'))
        self.subscribe(topics.ARRANGE, self._arrange)
        # The tutor uses neither of these topics, so whoever does is a visitor taking over.
        self.subscribe(topics.UTTERANCE, lambda _: self._session.interrupt())
        self.subscribe(topics.POINT, lambda _: self._session.interrupt())
        ros.create_timer(1 / _RATE, self._step)

    def health(self) -> Health:
        """Say what the tutor is doing."""
        state = 'waiting for the robot' if self._asleep else 'teaching'
        values = {'lessons': str(self._session.lessons)}
        return Health(Level.OK, 'finished' if self._session.finished else state, values)

    def _see_gaze(self, spot: topics.Spot) -> None:
        self._session.see_gaze(spot.point, self.now())
        if spot.frame_id:  # the robot learns the frame's name from its first scene
            self._asleep.discard('gaze')

    def _arrange(self, request: Arrangement) -> None:
        def lay(printing: Future[Thing]) -> None:
            self.call_soon(lambda: self._arranged(arrange(self._session, request, printing.result)))

        if request.photograph is None:
            self._arranged(arrange(self._session, request))
        else:
            self._printer.submit(print_out, request.photograph).add_done_callback(lay)

    def _step(self) -> None:
        session = self._session
        state = playroom(session, self.setup.language, is_waiting=bool(self._asleep))
        if state != self._shown:
            self._shown = state
            self._playroom(state)
        if self._asleep and not session.finished:
            self._publish(session.renderer.render([], None, self.now())[0])
            return
        was_finished = session.finished
        frame, sentence = session.step(self.now())
        self._publish(frame)
        if sentence:
            self._say(sentence)
        if session.finished and not was_finished:  # of its own accord, not sent away
            answers = tuple((' '.join(answer.truth), answer.reply) for answer in session.answers)
            self._quiz(Quiz(session.lessons, session.img2t, answers))
