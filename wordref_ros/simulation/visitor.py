"""What a visitor can see of a simulated session, and do to its table."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from wordref_ros.errors import WordrefError
from wordref_ros.messages.toys import Arrangement, Choice, Outcome, Playroom, Result
from wordref_ros.simulation.cutouts import Cutout
from wordref_ros.simulation.palette import COLOURS
from wordref_ros.simulation.session import Session
from wordref_ros.simulation.shapes import SHAPES
from wordref_ros.simulation.vocabulary import vocabulary
from wordref_ros.simulation.world import Thing


def playroom(session: Session, language: str, *, is_waiting: bool = False) -> Playroom:
    """Describe a session; `is_waiting` while the robot has yet to wake up."""
    plan = session.curriculum
    state = replace(_toy_box(language), things=len(session.things))
    if session.finished:
        return replace(state, tutor='gone', done=len(session.answers), planned=plan.questions)
    if is_waiting:
        return state
    if session.answers or session.lessons == plan.lessons:
        return replace(state, tutor='quizzing', done=len(session.answers), planned=plan.questions)
    return replace(state, tutor='teaching', done=session.lessons, planned=plan.lessons)


def arrange(
    session: Session, request: Arrangement, printed: Callable[[], Thing] | None = None
) -> Outcome:
    """Carry out a request; `printed` gives the thing that was made of its photograph."""
    try:
        thing = None
        if request.action == 'put':
            thing = printed() if printed else Thing(request.shape, request.colour)
        elif request.action == 'remove' and not (request.point and session.things):
            raise WordrefError('there is no such object on the table')
    except WordrefError as error:
        return Outcome(request.id, 'refused', str(error))
    try:
        return Outcome(request.id, _act(session, request, thing))
    except WordrefError as error:
        return Outcome(request.id, 'full', str(error))


def _act(session: Session, request: Arrangement, thing: Thing | None) -> Result:
    match request.action:
        case 'put' if thing:
            session.put(thing)
            return 'uncut' if thing.decal and not isinstance(thing, Cutout) else 'done'
        case 'remove' if request.point:
            session.remove(request.point)
        case 'shuffle':
            session.shuffle()
        case 'clear':
            session.clear()
        case 'take_over':
            session.interrupt()
        case 'hand_back':
            session.start_again()
    return 'done'


@cache
def _toy_box(language: str) -> Playroom:
    words = vocabulary(language)
    shapes = tuple(Choice(key, words.nouns[key]) for key in SHAPES)
    colours = tuple(Choice(key, words.adjectives[key][0], rgb) for key, rgb in COLOURS.items())
    return Playroom('waiting', 0, 0, 0, shapes, colours)
