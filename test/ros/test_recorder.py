"""The real recorder node, killed and started again as the launch file would."""

from contextlib import closing

from wordref_ros.errors import WordrefError
from wordref_ros.recording.bags.reader import Bag
from wordref_ros.ros import topics


def heard(folder):
    try:
        with closing(Bag(folder)) as bag:
            return [entry.message.data for entry in bag.read([topics.HEARD.name])]
    except WordrefError:  # there is no bag yet
        return []


def test_the_bag_keeps_what_it_had_through_each_kill(graph, tmp_path):
    say, folder, kept = graph.publisher(topics.HEARD), tmp_path / 'bag', []
    for life in ('un', 'deux', 'trois'):
        recorder = graph.start('recorder', record=folder)
        graph.until(lambda life=life: say(life) or life in heard(folder), f'{life} to be recorded')
        assert heard(folder)[: len(kept)] == kept
        kept = heard(folder)
        recorder.kill(), recorder.wait()
    assert heard(folder)[: len(kept)] == kept
    assert list(dict.fromkeys(kept)) == ['un', 'deux', 'trois']
    with closing(Bag(folder)) as bag:
        assert ['were recovered' in note for note in bag.damage()] == [True] * 3
