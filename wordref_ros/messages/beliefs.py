"""What the learner tells curiosity, and what curiosity makes of it."""

from dataclasses import dataclass

from wordref_ros.messages.words import Guess


@dataclass(frozen=True)
class Belief:
    """What the robot thinks of one object in view.

    Attributes:
        track: The object's id.
        names: The words that it would say.
        interest: From 0 to 1, how much there is left to learn from it.
        rating: From 0 to 1, how much the curiosity strategy wants it next.
    """

    track: int
    names: tuple[Guess, ...]
    interest: float
    rating: float


@dataclass(frozen=True)
class Beliefs:
    """The learner's state of mind.

    Attributes:
        objects: One belief for each object that has settled.
        focus: The ids of the objects that the talk is about.
        focus_time: When they were last designated or talked about, in seconds of ROS time.
    """

    objects: tuple[Belief, ...] = ()
    focus: tuple[int, ...] = ()
    focus_time: float = 0.0


@dataclass(frozen=True)
class Wonder:
    """Curiosity's wish that the robot ask about an object."""

    track: int
