from hypothesis import given
from hypothesis import strategies as st

from wordref_ros.learning.spellings import pack_words, unpack_words


@given(st.lists(st.text(st.characters())))
def test_any_words_come_back_as_they_were(words):
    assert unpack_words(pack_words(words)) == words


def test_one_long_word_does_not_widen_the_others():
    assert pack_words(['a' * 1000, *map(str, range(1000))]).nbytes < 10_000
