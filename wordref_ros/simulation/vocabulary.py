"""What simulated tutors can say, in French and in English. The robot is never given any of it."""

from collections.abc import Mapping
from dataclasses import dataclass

from wordref_ros.errors import unknown


@dataclass(frozen=True)
class Vocabulary:
    """One language. Shapes, colours and sizes are keyed by their English names.

    Attributes:
        nouns: The noun for each shape and each printed figure.
        feminine: The nouns that are feminine.
        adjectives: The masculine and feminine forms for each colour and size.
        articles: The indefinite article: usual, before a vowel, and feminine.
        demonstratives: Likewise.
        order: The order of a noun phrase.
        frames: Sentences about `{things}`, or about `{these}` things, and how common each is.
        predication: A sentence that gives `{this}` thing a `{colour}`.
        conjunction: What joins two noun phrases.
        colour_alone: Sentences that give only a `{colour}`.
        openers: What may come before a sentence, the commonest first.
        closers: What may come after.
        chatter: Sentences about nothing on the table.
        mishearings: What a recogniser may write for a keyword.
        garble: What it may write for any other.
        question: How the tutor asks for an object's name.
    """

    nouns: Mapping[str, str]
    feminine: frozenset[str]
    adjectives: Mapping[str, tuple[str, str]]
    articles: tuple[str, str, str]
    demonstratives: tuple[str, str, str]
    order: tuple[str, str, str]
    frames: Mapping[str, float]
    predication: str
    conjunction: str
    colour_alone: tuple[str, ...]
    openers: tuple[str, ...]
    closers: tuple[str, ...]
    chatter: tuple[str, ...]
    mishearings: Mapping[str, tuple[str, ...]]
    garble: tuple[str, ...]
    question: str


def _items(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in text.split(','))


def _table(text: str) -> dict[str, tuple[str, ...]]:
    """Read `key: this / that, ...`."""
    pairs = (item.split(': ') for item in _items(text))
    return {key: tuple(values.split(' / ')) for key, values in pairs}


_FRENCH_NOUNS = _table("""
    ring: un / anneau, cup: une / tasse, lego: un / lego, car: une / voiture, apple: une / pomme,
    compass: une / boussole, book: un / livre, raft: un / radeau, wall: un / mur,
    stool: un / tabouret, triangle: un / triangle, bird: un / oiseau, boat: un / bateau,
    cake: un / gâteau, cat: un / chat, cow: une / vache, dog: un / chien, dolphin: un / dauphin,
    fish: un / poisson, frog: une / grenouille, hat: un / chapeau, house: une / maison,
    pig: un / cochon, pumpkin: une / citrouille, rat: un / rat, sealion: une / otarie,
    shark: un / requin, vase: un / vase, whale: une / baleine
""")
_FRENCH_ADJECTIVES = _table("""
    red: rouge, green: vert / verte, blue: bleu / bleue, yellow: jaune, purple: violet / violette,
    cyan: cyan, orange: orange, pink: rose, brown: marron, white: blanc / blanche,
    grey: gris / grise, black: noir / noire, big: grand / grande, small: petit / petite
""")

FRENCH = Vocabulary(
    nouns={shape: noun for shape, (_, noun) in _FRENCH_NOUNS.items()},
    feminine=frozenset(noun for article, noun in _FRENCH_NOUNS.values() if article == 'une'),
    adjectives={key: (forms[0], forms[-1]) for key, forms in _FRENCH_ADJECTIVES.items()},
    articles=('un', 'un', 'une'),
    demonstratives=('ce', 'cet', 'cette'),
    order=('size', 'shape', 'colour'),
    frames={
        "c'est {things}": 30,
        '{things}': 26,
        'voici {things}': 16,
        'voilà {things}': 6,
        "ça c'est {things}": 4,
        'ceci est {things}': 3,
        'regarde {these}': 3,
        "j'ai {things}": 1.5,
        'il y a {things}': 1,
        'nous avons {things}': 1,
        'on a {things}': 1,
        'je te présente {things}': 0.5,
        'je pose {things} sur la table': 0.5,
    },
    predication='{this} est {colour}',
    conjunction='et',
    colour_alone=("c'est {colour}", "ça c'est {colour}", 'voici du {colour}'),
    openers=_items("""
        alors, là, et, ah, euh, ici, maintenant, bon, ensuite, donc, tiens, puis, attention,
        eh bien, enfin, hop, oh, après, écoute, voyons
    """),
    closers=_items('ici, là, aussi, devant toi, je crois, pour toi, cette fois, mon ami, hein'),
    chatter=_items("""
        il fait beau aujourd'hui, attends un peu, on continue, je cherche autre chose,
        il est déjà midi, j'ai un peu faim, le téléphone sonne, on a presque fini
    """),
    mishearings=_table("""
        anneau: agneau / piano, tasse: tâche / place, lego: logo / égaux, voiture: toiture / mature,
        pomme: paume / comme, boussole: console / pousse, livre: litre / libre,
        radeau: rideau / cadeau, mur: mule / sur, tabouret: cabaret / tambour,
        triangle: tringle / étrange, rouge: bouge / route, vert: verre / hiver, bleu: peu / pleut,
        jaune: jeune / zone, violet: volet / violent
    """),
    garble=_items('quand, même, sept, tout, demain, mais, chez, temps, allô, merci, dans, vingt'),
    question="c'est quoi ça ?",
)

ENGLISH = Vocabulary(
    nouns={shape: shape for shape in FRENCH.nouns},
    feminine=frozenset(),
    adjectives={key: (key, key) for key in FRENCH.adjectives},
    articles=('a', 'an', 'a'),
    demonstratives=('this', 'this', 'this'),
    order=('size', 'colour', 'shape'),
    frames={
        '{things}': 34,
        'this is {things}': 16,
        "here's {things}": 14,
        "it's {things}": 12,
        "that's {things}": 8,
        'here is {things}': 4,
        'look at {these}': 2,
        'we have {things}': 1,
        'there is {things}': 1,
        "I've got {things}": 1,
        'I am putting {things} on the table': 0.5,
    },
    predication='{this} is {colour}',
    conjunction='and',
    colour_alone=("it's {colour}", 'this is {colour}', 'this one is {colour}'),
    openers=_items("""
        so, now, and, oh, um, here, next, well, then, look, hey, listen, finally, ah, also, anyway
    """),
    closers=_items('here, there, too, for you, I think, this time, my friend, over here, see'),
    chatter=_items("""
        nice weather today, wait a moment, let us go on, I am looking for something else,
        it is noon already, I am a bit hungry, the phone is ringing, we are nearly done
    """),
    mishearings=_table("""
        ring: wing / rink, cup: cap / cub, lego: logo / ago, car: card / bar, apple: ample / chapel,
        compass: campus / compost, book: buck / brook, raft: draft / rough, wall: wool / ball,
        stool: school / tool, triangle: tangle / trying, red: read / bread, green: grain / screen,
        blue: blew / glue, yellow: hello / fellow, purple: people / purpose
    """),
    garble=_items('when, same, seven, all, tomorrow, but, she, time, hi, thanks, in, twenty'),
    question='what is this?',
)

_VOCABULARIES = {'fr': FRENCH, 'en': ENGLISH}


def vocabulary(language: str) -> Vocabulary:
    """Look a language up by its code."""
    if language not in _VOCABULARIES:
        raise unknown('language', language, _VOCABULARIES)
    return _VOCABULARIES[language]
