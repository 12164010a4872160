import pytest

from support.damage import full_disk
from support.toys import view
from wordref_ros.errors import WordrefError
from wordref_ros.messages.lessons import Lesson
from wordref_ros.recording.examples import read_lesson_table
from wordref_ros.recording.export import export


def test_a_full_disk_leaves_no_half_export_in_the_way_of_the_next(tmp_path):
    lessons = [Lesson('un anneau ' * 99, 'fr', 0, (view('ring', 'red'),), id=n) for n in range(99)]
    with pytest.raises(WordrefError, match=r'cannot write .*out: File too'), full_disk(90_000):
        export(lessons, tmp_path / 'out')
    assert len(read_lesson_table(export(lessons, tmp_path / 'out'))) == 99
