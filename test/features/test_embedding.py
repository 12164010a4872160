import csv
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from safetensors.numpy import save_file

from support.data import data_set
from support.views import view_of
from wordref_ros import hub
from wordref_ros.errors import WordrefError
from wordref_ros.features.dinov2 import Dinov2
from wordref_ros.features.embedding import FILES, MODEL, Embedding
from wordref_ros.messages.camera import Frame
from wordref_ros.recording.frames import read_frame, read_labels
from wordref_ros.vision.orientation.moments import Moments
from wordref_ros.vision.segmentation import Segmentation
from wordref_ros.vision.views import cut_view

# Every 48th number of `pooler_output` for the picture below, from transformers 5.27 on torch 2.13.
REFERENCE = [-0.3366, 0.6458, 0.1642, -1.5577, -0.7713, 3.6619, -8.9342, 0.1217]


@pytest.fixture(scope='module')
def weights():
    try:
        return hub.fetch(MODEL, FILES)[0]
    except WordrefError as error:
        pytest.skip(str(error))


@pytest.fixture(scope='module')
def embedding(weights):
    return Embedding()


def test_the_network_agrees_with_the_reference_implementation(weights):
    rows, columns = np.mgrid[:224, :224]
    disc = (rows - 90) ** 2 + (columns - 130) ** 2 < 60**2
    picture = np.dstack([rows, columns, 255 * disc]).astype(np.uint8)
    exact, rounded = (Dinov2(MODEL, 224, quantised=on).embed(picture) for on in (False, True))
    assert exact[::48] == pytest.approx(REFERENCE, abs=2e-3)
    assert exact @ rounded / np.linalg.norm(exact) / np.linalg.norm(rounded) > 0.99


def test_real_objects_never_seen_are_named_upside_down(embedding):
    folder = data_set('objects-eth80')
    with (folder / 'index.csv').open() as file:
        rows = [row for row in csv.DictReader(file) if row['view'] == '066-063']

    def describe(row, quarters):
        frame = read_frame(folder / row['image'])
        labels = np.rot90(read_labels(folder / row['mask'], frame), quarters).copy()
        frame = Frame(np.rot90(frame.colour, quarters).copy(), None, frame.camera)
        return embedding.describe(cut_view(frame, Segmentation(labels), 1, Moments())[1])

    by_noun = [[row for row in rows if row['noun'] == n] for n in ('car', 'cow', 'cup', 'pear')]
    taught = np.array([describe(group[0], 0) for group in by_noun])
    asked = np.array([describe(group[-1], 2) for group in by_noun])
    assert (asked @ taught.T).argmax(axis=1).tolist() == [0, 1, 2, 3]


def test_threads_get_the_same_unit_vector(embedding):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(embedding.describe, [view_of(), view_of()])
    assert np.array_equal(first, second)
    assert (first.shape, first.dtype) == ((384,), np.float32)
    assert np.linalg.norm(first) == pytest.approx(1)


def test_nothing_heavy_is_loaded_until_a_view_is_described():
    script = (
        'import sys; from wordref_ros.features.senses import Senses; Senses().perceive("ball");'
        'print({"onnx", "onnxruntime", "huggingface_hub"} & set(sys.modules))'
    )
    assert subprocess.check_output([sys.executable, '-c', script], text=True).strip() == 'set()'


def test_the_graph_is_built_once_and_again_only_if_it_is_damaged(weights, tmp_path, monkeypatch):
    monkeypatch.setenv('XDG_CACHE_HOME', str(tmp_path))
    built = Embedding().describe(view_of())
    (graph,) = (tmp_path / 'wordref' / 'dinov2').iterdir()
    size = graph.stat().st_size
    os.truncate(graph, size // 2)
    Embedding().load()
    assert graph.stat().st_size == size
    for slow in ('wordref_ros.features.dinov2_graph', 'huggingface_hub'):
        monkeypatch.setitem(sys.modules, slow, None)
    assert np.array_equal(Embedding().describe(view_of()), built)


def test_the_network_works_with_no_room_for_its_graph(embedding, tmp_path, monkeypatch):
    expected = embedding.describe(view_of())
    (tmp_path / 'wordref').write_text('in the way')
    monkeypatch.setenv('XDG_CACHE_HOME', str(tmp_path))
    # The kept graph may come from another environment, whose OpenCV rounds otherwise.
    assert Embedding().describe(view_of()) @ expected > 0.99


def test_a_mistyped_folder_is_not_taken_for_a_model_to_download():
    with pytest.raises(WordrefError, match='neither a folder nor'):
        Embedding(model='/no/such/folder').is_downloaded()


def test_a_folder_without_the_right_weights_is_refused(tmp_path):
    describe = Embedding(model=str(tmp_path)).describe
    with pytest.raises(WordrefError, match=r'has no model\.safetensors'):
        describe(view_of())
    (tmp_path / FILES[0]).write_bytes(b'cut short')
    with pytest.raises(WordrefError, match='not the weights of DINOv2-small'):
        describe(view_of())
    save_file({'weight': np.zeros(3, np.float32)}, tmp_path / FILES[0])
    with pytest.raises(WordrefError, match='not the weights of DINOv2-small'):
        describe(view_of())
