"""The thesis's conclusions, each put to the figures of a run."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from wordref_ros.evaluation.chen2017.findings import ByOrder, Findings
from wordref_ros.evaluation.chen2017.plan import (
    CUBES,
    MISHEARD,
    OBJECTS,
    SLACKLESS,
    UNFILTERED,
    Case,
    cases,
)
from wordref_ros.evaluation.report.page import Verdict
from wordref_ros.evaluation.results import shown
from wordref_ros.evaluation.verdicts import Judgement, decided, exceeds
from wordref_ros.learning.choosing_k import best_by_reference, best_without_reference

_Claims = Iterator[tuple[str, str, Judgement]]
"""The section that makes each claim, the claim, and its judgement."""

_PURE = 2 / 3  # of an entry in its word's channel, where chance is a half


def verdicts(findings: Findings) -> list[Verdict]:
    """Judge every conclusion, in the thesis's order."""
    chapters = (_choosing_k, _keywords, _sentences, _curiosity, _cubes, _behaviour)
    return [
        Verdict(claim, section, outcome, f'Simulated: {evidence}.')
        for claims in chapters
        for section, claim, (outcome, evidence) in claims(findings)
    ]


def _choosing_k(findings: Findings) -> _Claims:
    parts = findings.dictionaries.values()
    true = [len(part.reference) for part in parts]
    nmf = [best_by_reference(part.nmf, part.reference) for part in parts]
    sv_nmf = [best_by_reference(part.sv_nmf, part.reference)[0] for part in parts]

    def count(right: int) -> str:
        return f'the right k in {right} of {len(true)} parts'

    # The start of 2.3.1 gives k away, whatever the pictures. Only purity depends on them.
    right = sum({best.k for best in pair} == {k} for pair, k in zip(nmf, true, strict=True))
    purity = min(part.purity(best) for part, (best, _) in zip(parts, nmf, strict=True))
    claim = 'The best dictionary has one component for each keyword, in that word’s own channel.'
    evidence = f'{count(right)}; at least {purity:.2f} of each entry is in its channel'
    yield '3.3', claim, decided(right == len(true) and purity >= _PURE, evidence)

    nus = sorted({best.nu or 0 for best in sv_nmf})
    right = sum(best.k == k for best, k in zip(sv_nmf, true, strict=True))
    claim = 'SV-NMF needs a different nu for different data.'
    evidence = f'the best nu runs from {nus[0]} to {nus[-1]}, and gives {count(right)}'
    yield '3.4', claim, decided(len(nus) > 1, evidence)

    mixed = sum(
        sv.impurity > best.impurity + 1e-3 for sv, (best, _) in zip(sv_nmf, nmf, strict=True)
    )
    claim = 'SV-NMF mixes several words in a component, where NMF keeps them apart.'
    evidence = f'its words are less pure in {mixed} of {len(true)} parts'
    yield '3.4', claim, decided(2 * mixed > len(true), evidence)

    right = sum(best_without_reference(part.nmf).k == len(part.reference) for part in parts)
    claim = 'The error and the Gini index together find k without a reference.'
    evidence = f'{count(right)}, but the initialisation ensures that, whatever the pictures'
    yield '3.5', claim, decided(right == len(true), evidence)


def _keywords(findings: Findings) -> _Claims:
    nmf, lda = cases(speech='KW')
    claim = 'With keywords and single objects, both learners end perfect (0.99 or more).'
    yield '4.4', claim, _end_above(findings, [nmf, lda], ('t2img', 'strongest'), 0.99)

    needed = findings.curves[nmf].needed('t2img')
    claim = 'NMF then reaches 0.9 in T2img after about 25 samples (30 at most).'
    yield '4.4', claim, decided(needed <= 30, f'a median of {shown(needed, 0)} samples')

    claim = 'With keywords, NMF learns faster than LDA.'
    yield '4.4', claim, exceeds('area of NMF', findings.area([nmf]), 'LDA', findings.area([lda]))


def _sentences(findings: Findings) -> _Claims:
    area, (nmf, lda) = findings.area, cases(speech='FS')
    claim = 'TF-IDF ends with just the keywords, though 30% of the sentences are misheard (0.95).'
    yield '4.5.1', claim, _end_above(findings, [MISHEARD], ('filtered',), 0.95)

    early = [findings.early(case, 30) for case in (UNFILTERED, nmf)]
    claim = 'Over the first 30 sentences, NMF does better without TF-IDF.'
    yield '4.5.2', claim, exceeds('mean score without', early[0], 'with', early[1])

    finals = [findings.final([case]) for case in (nmf, UNFILTERED)]
    claim = 'In the end, NMF does better with TF-IDF.'
    yield '4.5.2', claim, exceeds('final score with', finals[0], 'without', finals[1])

    claim = 'With sentences, both learners still end at 0.9 or more in T2img.'
    yield '4.5.3', claim, _end_above(findings, [nmf, lda], ('t2img',), 0.9)

    claim = 'With sentences, LDA learns faster than NMF.'
    yield '4.5.3', claim, exceeds('area of LDA', area([lda]), 'NMF', area([nmf]))

    triples = cases(speech='FS', objects='T')
    claim = 'Learning is slower from three objects at a time than from one.'
    yield '4.6', claim, exceeds('area with one', area([nmf, lda]), 'with three', area(triples))

    losses = [area([case]) - area([replace(case, objects='T')]) for case in (lda, nmf)]
    claim = 'LDA loses more by that than NMF does.'
    yield '4.6', claim, exceeds('area lost by LDA', losses[0], 'by NMF', losses[1])

    every = cases(speech='FS', objects=OBJECTS)
    t2img, img2t = area(every, ['t2img']), area(every, ['strongest'])
    claim = 'Finding an object is easier than describing it.'
    yield '4.6', claim, exceeds('area of T2img', t2img, 'Img2T', img2t)


def _curiosity(findings: Findings) -> _Claims:
    def against(strategy: str, rival: str, **choices: str | Iterable[str]) -> Judgement:
        areas = [findings.area(cases(curiosity=name, **choices)) for name in (strategy, rival)]
        return exceeds(f'area with {strategy}', areas[0], rival, areas[1])

    claim = 'MRES beats random choice for NMF with keywords and single objects.'
    yield '4.7.1', claim, against('mres', 'random', learner='nmf', speech='KW')

    claim = 'MRES beats random choice for NMF with sentences.'
    yield '4.7.1', claim, against('mres', 'random', learner='nmf', speech='FS', objects=OBJECTS)

    claim = 'MRES beats random choice for LDA.'
    yield '4.7.2', claim, against('mres', 'random', learner='lda', objects=OBJECTS)

    gains = [_gain(findings, cases(learner='lda', objects=count)) for count in 'TS']
    claim = 'That gain grows with the number of objects in a lesson.'
    yield '4.7.2', claim, exceeds('gain with three', gains[0], 'with one', gains[1])

    yield '4.7.3', 'CBE beats random choice.', against('cbe', 'random', objects=OBJECTS)
    yield '4.7.3', 'MRES beats CBE.', against('mres', 'cbe', objects=OBJECTS)


def _cubes(findings: Findings) -> _Claims:
    def final(**choices: str | Iterable[str]) -> ByOrder:
        return findings.final(cases(**{'data': CUBES, 'clustering': 'k-means', **choices}))

    grown = final(learner='lda', clustering='incremental')
    claim = 'With HOG, LDA ends higher on k-means than on incremental clustering.'
    yield (
        '4.8.1',
        claim,
        exceeds('final score with k-means', final(learner='lda'), 'without', grown),
    )

    claim = 'With HOG, three samples of each face teach more than one.'
    yield '4.8.2', claim, exceeds('final score on T3', final(data='D-T3'), 'T1', final(data='D-T1'))

    nmf, lda = (final(learner=name, speech='FS') for name in ('nmf', 'lda'))
    claim = 'With HOG, NMF ends above LDA even with sentences.'
    yield '5.1.1', claim, exceeds('final score of NMF', nmf, 'LDA', lda)


def _behaviour(findings: Findings) -> _Claims:
    slack, strict = (findings.area([c]) for c in (replace(SLACKLESS, without=''), SLACKLESS))
    claim = 'With NMF, MRES needs its slack.'
    yield '5.4', claim, exceeds('area with slack', slack, 'without', strict)

    mres, chance = (
        cases(learner='lda', objects=('D', 'T'), curiosity=c) for c in ('mres', 'random')
    )
    within = [findings.habit(each, 'r_wht') for each in (mres, chance)]
    claim = 'MRES repeats features inside a lesson more than random choice does.'
    yield '5.5.1', claim, exceeds('R-WHT of mres', within[0], 'random', within[1])

    following = [findings.habit(each, 'r_nxt') for each in (chance, mres)]
    claim = 'Unlike people, it repeats fewer words from one lesson to the next.'
    yield '5.5.1', claim, exceeds('R-NXT of random', following[0], 'mres', following[1])

    allowed, inhibited = _gain(findings, mres), _gain(findings, [c.inhibited for c in mres])
    claim = 'Its gain shrinks when no feature may be repeated inside a lesson.'
    yield '5.5.2', claim, exceeds('gain when allowed', allowed, 'when inhibited', inhibited)

    explored = findings.habit(cases(learner='lda', objects=OBJECTS, curiosity='cbe'), 'exploration')
    claim = 'CBE explores more often than it exploits (its thresholds were tuned to that end).'
    yield '5.6', claim, exceeds('share of exploration', explored, 'exploitation', 1 - explored)


def _gain(findings: Findings, some: list[Case]) -> ByOrder:
    """Give the area that MRES gains over random choice."""
    mres, chance = ([replace(case, curiosity=name) for case in some] for name in ('mres', 'random'))
    return findings.area(mres) - findings.area(chance)


def _end_above(
    findings: Findings, some: list[Case], measures: tuple[str, ...], level: float
) -> Judgement:
    finals = {case: min(findings.curves[case].final(name) for name in measures) for case in some}
    figures = ', '.join(f'{case.learner.upper()} {final:.3f}' for case, final in finals.items())
    return decided(min(finals.values()) >= level, f'median final score of {figures}')
