from support.toy_percepts import WORDS, Toys, teach
from wordref_ros.learning.keywords import WordFilter
from wordref_ros.learning.nmf import NmfLearner

ARTICLE, SHARED, RARE, NOISE = range(4)


def keywords(samples, tf_share=1.0, eta_low=0.0, eta_high=1.0):
    words = WordFilter(tf_share, eta_low, eta_high)
    for group, said in samples:
        words.add([group], said)
    return words.select()


def test_every_word_passes_until_one_repeats():
    samples = [('a', [SHARED]), ('a', [NOISE])]
    assert keywords(samples) == [SHARED, NOISE]
    assert keywords([*samples, ('a', [SHARED])], tf_share=0.6) == [SHARED]


def test_a_word_must_be_in_enough_of_some_groups_samples():
    samples = [('a', [SHARED, NOISE]), ('a', [SHARED])]
    assert keywords(samples) == [SHARED]
    assert (
        keywords(samples, tf_share=0.5) == keywords([*samples, ('b', [NOISE])]) == [SHARED, NOISE]
    )


def test_idf_thresholds_drop_the_common_and_the_rare():
    samples = [(g, [ARTICLE, *[SHARED] * (g < 3), *[RARE] * (g == 0)]) for g in range(8)]
    assert keywords(samples, eta_low=0.2) == [SHARED, RARE]
    assert keywords(samples, eta_low=0.2, eta_high=0.67) == [SHARED]


def test_the_learner_keeps_the_keywords_of_sentences_unless_the_filter_is_off():
    lessons = Toys().lessons(96, sentences=True)
    filtered = teach(NmfLearner(tf_share=1, eta_low=0.2), lessons)
    assert set(filtered.keywords()) == set(WORDS)
    unfiltered = teach(NmfLearner(word_filter=False), lessons)
    assert set(unfiltered.keywords()) == {word for _, words in lessons for word in words}
