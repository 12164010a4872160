"""A live tutor who teaches and then quizzes the robot, as in the thesis's appendix C.3.

The caller owns the clock: it calls `step` for each frame, `hear` for each of the robot's replies
and `see_gaze` for each gaze target, all from one thread. The tutor knows nothing else of the robot.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from wordref_ros.errors import WordrefError
from wordref_ros.messages.camera import Frame, Point
from wordref_ros.simulation.curriculum import Curriculum
from wordref_ros.simulation.meshes import unit
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.speaker import Mention, Speaker
from wordref_ros.simulation.world import Hand, Thing, Viewpoint, scatter

Script = Iterator[None]
"""A stretch of the tutor's behaviour, which yields once a frame."""

VIEWPOINT = Viewpoint.facing_table(tilt=77)
"""The default camera. It is steep because the demo's HOG copes badly with side views."""

_OUT_OF_SIGHT = 0.6  # metres by which the arm is pulled back
_ELBOW_ROOM = 0.06  # metres between objects
_VISITOR_GAP = 0.035  # metres between a visitor's objects, who may want many
_LONGEST_STEP = 0.1  # seconds; on a slow machine a gesture lasts longer, and loses no frames
_WAKING = 20.0  # seconds allowed for the robot to start, unless it replies sooner
_SILENCES = 3  # unanswered sentences in a row, after which the tutor gives up


@dataclass(frozen=True)
class Pace:
    """The tutor's timing, in seconds.

    Attributes:
        carry: To bring an object to its place; at 0, objects just appear.
        settle: After clearing or laying the table.
        reach: To move the hand.
        dwell: The least time spent pointing before speaking.
        linger: After a reply.
        gaze_wait: The longest wait for the robot to look.
        reply_wait: The longest wait for it to reply.
    """

    carry: float
    settle: float
    reach: float
    dwell: float
    linger: float
    gaze_wait: float
    reply_wait: float


WATCHABLE = Pace(carry=0.6, settle=0.7, reach=0.7, dwell=0.6, linger=1.8, gaze_wait=4, reply_wait=8)
BRISK = Pace(carry=0, settle=0.45, reach=0.2, dwell=0.4, linger=0, gaze_wait=2, reply_wait=6)


@dataclass(frozen=True)
class Answer:
    """A quiz question: the object's words, the reply if one came, and its Img2T from 0 to 1."""

    truth: tuple[str, ...]
    reply: str | None
    score: float


class Session:
    """A table, and a tutor who works through a curriculum until done or interrupted.

    Attributes:
        renderer: The camera.
        curriculum: What the tutor means to teach and ask.
        things: What is on the table, by number.
        lessons: How many descriptions the tutor has given.
        answers: The quiz so far.
        finished: The tutor has left: done, interrupted, or tired of a robot that does not reply.
    """

    def __init__(
        self,
        language: str = 'fr',
        *,
        pace: Pace = WATCHABLE,
        curriculum: Curriculum | None = None,
        renderer: Renderer | None = None,
        seed: int = 0,
    ) -> None:
        self.renderer = renderer or Renderer(viewpoint=VIEWPOINT, seed=seed)
        self.curriculum = curriculum or Curriculum()
        self.things: dict[int, Thing] = {}
        self.lessons = 0
        self.answers: list[Answer] = []
        self.finished = False
        self._pace = pace
        self._speaker = Speaker(language, seed=seed)
        self._random = np.random.default_rng(seed)
        self._numbers = count(1)
        self._hand: Hand | None = None
        self._gaze: Point | None = None
        self._sentence: str | None = None
        self._reply: str | None = None
        self._silences = 0
        self._now = -math.inf
        self._awake_by = -math.inf
        self._elapsed = 0.0
        self._script = self._perform()

    @property
    def img2t(self) -> float:
        """The mean score of the whole quiz, in which a question not reached counts as 0."""
        return sum(answer.score for answer in self.answers) / max(self.curriculum.questions, 1)

    def step(self, now: float) -> tuple[Frame, str | None]:
        """Advance to this time; give the camera's frame, and the sentence to say now, if any."""
        self._elapsed = min(max(now - self._now, 0), _LONGEST_STEP)
        self._now, self._sentence = now, None
        if not self.finished:
            try:
                next(self._script)
            except StopIteration:
                self.interrupt()
        frame, _ = self.renderer.render(list(self.things.values()), self._hand, now)
        return frame, self._sentence

    def hear(self, reply: str, now: float) -> None:
        """Take something that the robot said."""
        is_own_question = reply.rstrip().endswith('?') and not self._speaker.understand(reply)
        if self._reply is None and not is_own_question:
            self._reply, self._awake_by = reply, now

    def see_gaze(self, point: Point, now: float) -> None:
        """Take the robot's gaze target, in the camera's frame. It holds until the next one."""
        del now
        self._gaze = point

    def interrupt(self) -> None:
        """Send the tutor away with whatever is in its hand. Any change to the table does so too."""
        self.finished, self._hand = True, None
        self.things = {number: thing for number, thing in self.things.items() if not thing.lift}

    def start_again(self) -> None:
        """Have the tutor clear the table, and go through its curriculum from the start."""
        self.interrupt()
        self.finished = False
        self.lessons, self.answers, self._silences = 0, [], 0
        self._script = self._perform()

    def put(self, thing: Thing) -> int:
        """Put a thing on a free place, and give its number. A picture faces the robot."""
        among = list(self.things.values())
        (placed,) = scatter([thing], self._random, among=among, gap=_VISITOR_GAP)
        self.interrupt()
        number = next(self._numbers)
        self.things[number] = placed if thing.decal is None else replace(placed, angle=0)
        return number

    def remove(self, point: Point) -> None:
        """Take away the thing nearest to a point of the camera's frame."""
        if not self.things:
            raise WordrefError('there is nothing on the table')
        seen = self.renderer.viewpoint.point
        number = min(self.things, key=lambda key: math.dist(seen(self.things[key].centre), point))
        self.interrupt()
        self.things.pop(number, None)  # it may have left in the tutor's hand

    def shuffle(self) -> None:
        """Move and turn everything, so that the robot sees it anew."""
        self.interrupt()
        moved = scatter(list(self.things.values()), self._random, gap=_VISITOR_GAP)
        self.things = dict(zip(self.things, moved, strict=True))

    def clear(self) -> None:
        """Take everything off the table."""
        self.interrupt()
        self.things.clear()

    def _perform(self) -> Script:
        self._awake_by = self._now + _WAKING
        teaching, quiz = self.curriculum.plan(self._random)
        for tables, speak in ((teaching, self._teach), (quiz, self._ask)):
            for things in tables:
                yield from self._lay(things)
                for thing in list(self.things.values()):
                    yield from self._point(thing)
                    yield from speak(thing)
                    if self._silences == _SILENCES:
                        return
                    yield from self._pause(self._pace.linger)
                yield from self._withdraw()

    def _lay(self, things: Sequence[Thing]) -> Script:
        self.things.clear()
        yield from self._pause(self._pace.settle)
        for thing in scatter(things, self._random, gap=_ELBOW_ROOM):
            number = next(self._numbers)
            for share in self._progress(self._pace.carry):
                away = (1 - share) * _OUT_OF_SIGHT
                carried = replace(thing, y=thing.y + away, lift=0.3 * math.sqrt(away))
                self.things[number], self._hand = carried, Hand.holding(carried)
                yield
            self.things[number] = thing
            yield from self._withdraw()
        yield from self._pause(self._pace.settle)

    def _point(self, thing: Thing) -> Script:
        goal = self._clearest_gesture(thing)
        yield from self._move(self._hand or goal.withdrawn(_OUT_OF_SIGHT), goal)
        # A robot that happens to be looking there already has not yet shown that it saw the hand.
        yield from self._pause(self._pace.dwell * (2 if self._is_watched(thing, goal) else 1))
        yield from self._wait(lambda: self._is_watched(thing, goal), self._pace.gaze_wait)

    def _teach(self, thing: Thing) -> Script:
        self.lessons += 1
        yield from self._say(self._speaker.describe(Mention(thing.shape, thing.colour)))

    def _ask(self, thing: Thing) -> Script:
        yield from self._say(self._speaker.vocabulary.question)
        truth, said = {thing.shape, thing.colour}, self._speaker.understand(self._reply or '')
        words = self._speaker.keywords(Mention(thing.shape, thing.colour))
        self.answers.append(Answer(words, self._reply, len(truth & said) / len(truth | said)))

    def _say(self, sentence: str) -> Script:
        self._sentence, self._reply = sentence, None
        yield from self._wait(lambda: self._reply is not None, self._pace.reply_wait)
        self._silences = self._silences + 1 if self._reply is None else 0

    def _clearest_gesture(self, thing: Thing) -> Hand:
        """Point from the side that keeps the hand farthest from the other things."""
        others = [other.centre for other in self.things.values() if other != thing]

        def clearance(hand: Hand) -> float:
            finger = (hand.tip, hand.withdrawn(0.08).tip)
            gaps = [math.dist(joint[:2], other[:2]) for joint in finger for other in others]
            return min([0.12, *gaps])

        hands = [Hand.pointing_at(thing, bearing=angle) for angle in (0, 20, -20, 40, -40)]
        return max(hands, key=clearance)

    def _is_watched(self, thing: Thing, hand: Hand) -> bool:
        """Say whether the gaze is on this thing, and not on the fingertip beside it."""
        if self._gaze is None:
            return False
        centre, tip = (self.renderer.viewpoint.point(place) for place in (thing.centre, hand.tip))
        # Only directions count: an onlooker cannot tell how far away a gaze is focused.
        gaze, to_centre, to_tip = unit(np.array([self._gaze, centre, tip]))
        apparent_radius = thing.radius / math.hypot(*centre)
        return math.dist(gaze, to_centre) < min(apparent_radius, math.dist(gaze, to_tip))

    def _withdraw(self) -> Script:
        if self._hand is not None:
            yield from self._move(self._hand, self._hand.withdrawn(_OUT_OF_SIGHT))
            self._hand = None

    def _move(self, start: Hand, goal: Hand) -> Script:
        for share in self._progress(self._pace.reach):
            x, y, z = (a + share * (b - a) for a, b in zip(start.tip, goal.tip, strict=True))
            hop = 0.2 * share * (1 - share)  # metres, to clear what is in between
            bearing = start.bearing + share * (goal.bearing - start.bearing)
            self._hand = replace(goal, tip=(x, y, z + hop), bearing=bearing)
            yield
        self._hand = goal

    def _pause(self, seconds: float) -> Script:
        for _ in self._progress(seconds):
            yield

    def _progress(self, seconds: float) -> Iterator[float]:
        """Give, frame by frame, the share done of a movement that starts and ends gently."""
        spent = 0.0
        while spent < seconds:
            yield (1 - math.cos(math.pi * spent / seconds)) / 2
            spent += self._elapsed

    def _wait(self, condition: Callable[[], bool], seconds: float) -> Script:
        deadline = max(self._now + seconds, self._awake_by)
        while not condition() and self._now < deadline:
            yield
