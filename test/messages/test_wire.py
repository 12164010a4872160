import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordref_ros.errors import WordrefError
from wordref_ros.messages import wire
from wordref_ros.messages.scene import Scene, Sighting, Track, View

SIGHTING = Sighting(1, 2, View(np.arange(36, dtype=np.uint8).reshape(3, 4, 3), np.eye(3, 4) > 0))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


def test_a_message_comes_back_as_it_was_sent():
    scene = Scene(1.5, (Track(3, (1, 2, 3, 4), (0.0, 0.1, 1.0), ((1, 2),), 1, 'held'),))
    assert wire.decode(wire.encode(scene), Scene) == scene
    view = wire.decode(wire.encode(SIGHTING), Sighting).view
    assert np.array_equal(view.crop, SIGHTING.view.crop)
    assert np.array_equal(view.mask, SIGHTING.view.mask)


def test_a_newer_version_is_refused_but_a_new_field_is_not():
    assert wire.decode('{"version": 1, "stamp": 2, "smell": "mint"}', Scene) == Scene(2)
    with pytest.raises(WordrefError, match='too new'):
        wire.decode('{"version": 2, "stamp": 2}', Scene)


@given(st.sampled_from(['crop', 'mask']), JSON)
def test_anything_but_a_picture_is_refused(field, value):
    message = json.loads(wire.encode(SIGHTING))
    message['view'][field] = value
    with pytest.raises(WordrefError):
        wire.decode(json.dumps(message), Sighting)


def test_a_mask_that_does_not_fit_its_crop_is_refused():
    message = json.loads(wire.encode(SIGHTING))
    message['view']['mask'] = message['view']['crop']
    with pytest.raises(WordrefError, match='mask'):
        wire.decode(json.dumps(message), Sighting)
