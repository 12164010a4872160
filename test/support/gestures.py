"""Pair tables of real spoken digits and real gestures."""

import csv
import json

import numpy as np

from support.data import data_set


def clips(name, action):
    """An action's clips in one of the skeleton sets."""
    folder = data_set(name)
    with (folder / 'index.csv').open() as file:
        rows = [row for row in csv.DictReader(file) if row['action'] == action]
    return [np.load(folder / row['file'])[row['key']] for row in rows]


def joints(name):
    return json.loads((data_set(name) / 'joints.json').read_text())


def digit_file(digit, take, speaker='jackson'):
    return data_set('speech-digits') / 'wav' / f'{digit}_{speaker}_{take}.wav'


def pair_table(path, takes, name='skeleton-utd-mhad', actions=('squat', 'clap', 'wave', 'walk')):
    """Write a table in which a digit's nth take goes with its action's nth clip."""
    lines = ['audio,motion,speaker,truth']
    for digit, action in enumerate(actions):
        shown = clips(name, action)
        for take in takes:
            np.save(path.parent / f'{action}{take}.npy', shown[take])
            lines.append(f'{digit_file(digit, take)},{action}{take}.npy,jackson,{action}')
    path.write_text('\n'.join(lines) + '\n')
    return path
