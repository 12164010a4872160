from queue import SimpleQueue

from support.toys import QUICK, view
from wordref_ros.messages.health import Level
from wordref_ros.messages.scene import Scene, Sighting, Track
from wordref_ros.messages.talk import Utterance
from wordref_ros.tutoring.attention import LAPSE
from wordref_ros.tutoring.thinker import BACKLOG, MAX_SENTENCES, WINDOW, Outlets, Thinker


def thinker_and_replies(clock=lambda: 100.0):
    replies = SimpleQueue()
    ignored = dict.fromkeys(('mute', 'change', 'lexicon', 'beliefs'), lambda _: None)
    outlets = Outlets(reply=replies.put, failure=replies.put, **ignored)
    return Thinker(QUICK, 'fr', lambda: None, clock, outlets), replies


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


def test_sentences_past_the_rate_are_refused_aloud_once_and_taken_again_later():
    now = 100.0
    thinker, replies = thinker_and_replies(lambda: now)
    thinker.use(None)
    for number in range(MAX_SENTENCES):
        thinker.hear(Utterance(str(number), 'répète'))
        assert replies.get(timeout=60).to == str(number)
    assert thinker.health().level == Level.OK
    thinker.hear(Utterance('one too many', 'répète')), thinker.hear(Utterance('two', 'répète'))
    refusal = replies.get_nowait()
    assert (refusal.to, refusal.text) == ('one too many', "pas si vite, je n'arrive plus à suivre")
    assert 'over 1000 came within 10 s' in thinker.health().message
    now += WINDOW
    thinker.hear(Utterance('later', 'répète'))
    assert replies.get(timeout=60).to == 'later'
    thinker.close(patience=60)


def test_a_sentence_is_refused_while_the_gesture_for_it_may_have_been_dropped():
    now = 100.0
    thinker, replies = thinker_and_replies(lambda: now)
    for _ in range(BACKLOG):
        thinker.point((0, 0, 1))
    thinker.hear(Utterance('hasty', 'une voiture'))
    assert replies.get_nowait().text.startswith('pas si vite')
    now += LAPSE
    thinker.hear(Utterance('later', "c'est quoi ça ?"))
    thinker.use(None)
    assert replies.get(timeout=60).text == 'je ne vois rien'
    thinker.close(patience=60)
