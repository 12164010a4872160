import cv2
import numpy as np
import pytest

from wordref_ros.messages.toys import Arrangement
from wordref_ros.simulation.cutouts import print_out
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.session import VIEWPOINT, Session
from wordref_ros.simulation.visitor import arrange, playroom


def test_a_photographs_paper_does_not_reach_the_table():
    photograph = np.full((240, 320, 3), 245, np.uint8)
    cv2.circle(photograph, (200, 120), 50, (30, 60, 200), 24)
    frame, truth = Renderer(viewpoint=VIEWPOINT).render([print_out(photograph)])
    pixels = frame.colour[truth.labels == 1].astype(int)
    assert len(pixels) > 1000
    assert np.mean(pixels[:, 2] > pixels[:, 0] + 30) > 0.9
    assert truth.labels[235, 320] == 0  # the ring's hole


@pytest.mark.parametrize(
    'request_',
    [Arrangement('', 'put', 'spoon', 'red'), Arrangement('', 'put'), Arrangement('', 'remove')],
)
def test_a_refused_request_does_not_interrupt_the_tutor(request_):
    session = Session()
    assert arrange(session, request_).result == 'refused'
    assert playroom(session, 'fr').tutor == 'teaching'


def test_a_visitor_fills_the_table_and_hands_it_back():
    session = Session()
    results = [arrange(session, Arrangement('', 'put', 'cup', 'red')).result for _ in range(30)]
    assert set(results) == {'done', 'full'}
    state = playroom(session, 'fr')
    assert (state.tutor, state.things) == ('gone', results.count('done'))
    arrange(session, Arrangement('', 'hand_back'))
    session.step(0.0)
    assert (playroom(session, 'fr').tutor, session.things) == ('teaching', {})
