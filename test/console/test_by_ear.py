"""The page of a robot that learns by sound alone."""

import pytest

from support.console import preview
from wordref_ros.language.intents import Intent, understand


@pytest.mark.parametrize('language', ['fr', 'en'])
def test_the_buttons_give_the_cues_for_asking(browser, console, language):
    console.server.close()
    console.start(language)
    console.tell('post', 'by_ear', True)
    console.tell('see', preview())
    browser.open(console.address)
    browser.until_text('#phrases button', {'fr': 'trouve', 'en': 'find'}[language])
    for place in (1, 2, 3):
        browser.click(f'#phrases button:nth-child({place})')
        browser.until(lambda place=place: len({u.id for u in console.asked['say']}) == place)
    cues = dict.fromkeys(utterance.text for utterance in console.asked['say'])
    intents = [understand(cue, language).intent for cue in cues]
    assert intents == [Intent.ASK, Intent.FIND, Intent.UNDO]
