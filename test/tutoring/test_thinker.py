from queue import SimpleQueue

from support.toys import QUICK, view
from wordref_ros.messages.health import Level
from wordref_ros.messages.scene import Scene, Sighting, Track
from wordref_ros.messages.talk import Utterance
from wordref_ros.tutoring.thinker import BACKLOG, Outlets, Thinker


def thinker_and_replies():
    replies = SimpleQueue()
    ignored = dict.fromkeys(('mute', 'change', 'lexicon', 'beliefs'), lambda _: None)
    outlets = Outlets(reply=replies.put, failure=replies.put, **ignored)
    return Thinker(QUICK, 'fr', lambda: None, lambda: 100.0, outlets), replies


def test_a_pause_holds_from_the_start_and_objects_outlast_a_change_of_memory(tmp_path):
    thinker, replies = thinker_and_replies()
    scene = Scene(100.0, (Track(1, (0, 0, 1, 1), (0, 0, 1), view=1),))
    thinker.sight(Sighting(1, 1, view('ring', 'red'))), thinker.see(scene)
    thinker.hear(Utterance('early', 'un secret'))
    thinker.use(tmp_path / 'first.db', 'paused')
    assert replies.get(timeout=60).text == 'on fait une pause'
    thinker.use(tmp_path / 'second.db'), thinker.see(scene)
    thinker.hear(Utterance('later', 'un anneau'))
    assert replies.get(timeout=60).lesson == 1
    thinker.close(patience=60)
    assert b'un anneau' in (tmp_path / 'second.db').read_bytes()


def test_a_sentence_that_is_sent_again_is_learnt_once():
    thinker, replies = thinker_and_replies()
    thinker.sight(Sighting(1, 1, view('ring', 'red')))
    thinker.see(Scene(100.0, (Track(1, (0, 0, 1, 1), (0, 0, 1), view=1),)))
    for name in ('slow', 'slow', 'next'):
        thinker.hear(Utterance(name, 'un anneau'))
    thinker.use(None)
    first, second = replies.get(timeout=60), replies.get(timeout=60)
    thinker.close(patience=60)
    assert [(reply.to, reply.lesson) for reply in (first, second)] == [('slow', 1), ('next', 2)]


def test_a_flood_is_dropped_and_reported():
    thinker, _ = thinker_and_replies()
    for number in range(BACKLOG):
        thinker.hear(Utterance(str(number), 'bla'))
    assert thinker.health().level == Level.OK
    thinker.hear(Utterance('one too many', 'bla'))
    assert 'dropped' in thinker.health().message
