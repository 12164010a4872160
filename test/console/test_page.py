"""The pages in headless Chromium, against the real server."""

import re
import time
from importlib.resources import files
from itertools import product

import pytest

from support.console import TRACKS, preview
from support.toys import view
from support.waiting import until
from wordref_ros.messages.beliefs import Belief, Beliefs
from wordref_ros.messages.health import Health, Level, Meter
from wordref_ros.messages.lessons import Edit, Lesson
from wordref_ros.messages.study import Phase
from wordref_ros.messages.talk import Reply
from wordref_ros.messages.words import Guess, Word

Keys = pytest.importorskip('selenium.webdriver', reason='selenium is not installed').Keys

MARKUP = '<b id="bold">é</b>&amp;'


@pytest.fixture
def page(browser, console):
    console.tell('report', 'learner', Health(Level.OK, 'ready'))
    console.tell('see', preview())
    browser.open(console.address)
    browser.find('#objects button')
    yield browser
    assert browser.errors() == []
    browser.driver.get('about:blank')  # or it would go on calling a port that is no longer ours


def test_both_languages_have_every_phrase():
    def keys(language):
        source = files('wordref_ros.console.page').joinpath(f'{language}.js').read_text('utf-8')
        return re.findall(r'(?:^ +|[,{] )(\w+): ', source, re.MULTILINE)

    assert len(keys('fr')) > 80
    assert keys('fr') == keys('en')


def test_what_is_said_stays_text_and_fits_every_width(page, console):
    long = MARKUP + 'm' * 300
    console.tell('hear', Reply(long, 'id', long))
    console.tell('know', [Word(MARKUP, (MARKUP, long), 'shape', 0.9, 2)])
    console.tell('believe', Beliefs((Belief(7, (Guess(MARKUP, 'shape', 1),), 0, 0),), (7,)))
    console.tell('report', 'vision', Health(Level.ERROR, MARKUP))
    for place in ('.bubble.tutor', '.bubble.robot', '#cards', '#objects', '#subject', '#troubles'):
        page.until_text(place, MARKUP)
    assert page.texts('#bold') == []
    for width in (1366, 1024, 820, 390):
        page.resize(width, 800)
        assert page.driver.execute_script('return document.documentElement.scrollWidth') <= width


def test_a_tablet_opens_on_the_header_and_ready_for_typing(page, console):
    page.open(console.address, 820, 700)
    page.find('#objects button')
    assert page.driver.execute_script('return [scrollY, document.activeElement.id]') == [
        0,
        'sentence',
    ]


def test_the_keyboard_alone_points_and_speaks(page, console):
    page.find('#sentence').send_keys('')
    for _ in range(2):  # past the conversation, to the last object
        page.press(Keys.SHIFT, Keys.TAB)
    page.press(Keys.ENTER)
    assert until(lambda: console.asked['point']) == [TRACKS[1].position]
    page.press('un dé', Keys.ENTER)
    assert until(lambda: console.asked['say'])[0].text == 'un dé'
    page.until_text('.bubble.tutor', 'un dé')


def test_a_slow_typist_keeps_pointing_and_a_long_sentence_is_not_lost(page, console):
    console.tell('believe', Beliefs(focus=(7,)))
    page.find('#subject.meant')
    page.driver.execute_script('arguments[0].value = "a".repeat(1000)', page.find('#sentence'))
    page.find('#sentence').send_keys('a', Keys.ENTER)
    assert until(lambda: console.asked['point'])[0] == TRACKS[0].position
    page.until_text('#notice', 'au plus 1000 caractères')
    assert len(page.find('#sentence').get_property('value')) == 1001


def test_an_earlier_lesson_is_corrected_or_removed(page, console):
    with console.memory.transaction():
        console.memory.add(Lesson('un agneau', 'fr', 0.0, (view('ring', 'red'),)))
        for _ in range(70):
            console.memory.add(Lesson('un chat', 'fr', time.time(), symbols=('CAT',)))
    console.tell('know', [])
    page.click('#earlier')
    page.until_text('.bubble.tutor', 'un agneau')
    page.click('.correct')
    page.press(Keys.CONTROL, 'a')
    page.press('un anneau', Keys.ENTER)
    page.until(lambda: not page.texts('.editor'))
    page.click('.correct')
    page.click('.editor .danger')
    until(lambda: len(console.asked['edit']) == 2)
    assert console.asked['edit'] == [Edit(1, 'un anneau'), Edit(1)]


def test_a_thousand_words_fetch_only_the_pictures_that_are_in_sight(page, console):
    names = [''.join(letters) + 'u' for letters in product('bdfgklmnpr', repeat=3)]
    with console.memory.transaction():
        for start in range(0, len(names), 100):
            said = ' '.join(names[start : start + 100])
            console.memory.add(Lesson(said, 'fr', 0.0, (view('cup', 'red'),)))
        for _ in range(60):  # or the conversation would fetch those pictures
            console.memory.add(Lesson('un chat', 'fr', 1.0, symbols=('CAT',)))
    console.tell('know', [Word(name, (name,), 'shape', 0.9, 1) for name in names])
    page.until_text('#word-count', '1000')
    loaded = "return [...document.querySelectorAll('#cards img')].map((i) => i.naturalWidth > 0)"
    page.until(lambda: page.driver.execute_script(loaded)[0])
    assert not page.driver.execute_script(loaded)[999]
    page.driver.execute_script("document.querySelector('#cards li:last-child').scrollIntoView()")
    page.until(lambda: page.driver.execute_script(loaded)[999])


def test_the_microphone_shows_its_level_and_is_muted(page, console):
    console.tell('report', 'hearing', Health(Level.OK, '', {'level_db': '-10'}))
    console.tell('post', 'meter', Meter(-30, muted=False))
    assert page.find('#level').get_attribute('aria-valuenow') == '-30'
    page.click('#mute')
    console.tell('post', 'meter', Meter(-120, muted=True))
    page.find('#microphone.muted')
    assert page.find('#level').get_attribute('aria-valuenow') == '-60'
    page.click('#mute')
    until(lambda: len(console.asked['mute']) == 2)
    assert console.asked['mute'] == [True, False]


def test_the_page_comes_back_by_itself_in_the_robots_language(page, console):
    console.server.close()
    page.until_text('#troubles', 'ne répond pas')
    console.start('en', console.port)
    page.until_text('#say', 'Say')
    page.until(lambda: page.texts('#troubles') == [''])


def test_the_experimenter_starts_a_phase_and_the_participant_sees_the_time(page, console):
    console.tell('hear', Reply('ok', 'id', 'from the last phase'))
    memory = str(console.path.with_name('phase2.db'))
    console.tell('enter', Phase(2, 5, 'curious', 'waiting', 300, memory, True, True))
    page.until_text('#phase', 'curious')
    assert page.texts('.bubble') == []
    assert not page.find('#sentence').is_enabled()
    page.click('#run')
    assert until(lambda: console.asked['run_study']) == [True]
    console.tell('enter', Phase(2, 5, 'curious', 'running', 65, memory, True, True))
    page.open(f'{console.address}/study')
    page.until(lambda: page.find('body').text == '1:05')
