// A card for each word, showing what it has come to mean.

import { $, element, reconcile, rgb, thumbnails, write } from './dom.js';
import { text } from './text.js';

const { compare } = new Intl.Collator();

export function showCards({ cards }) {
  // Each lesson moves every confidence a little, which must not redraw every card.
  const rounded = cards.map(({ word: { confidence, ...word }, ...card }) => (
    { ...card, word, percent: Math.floor(100 * confidence) }
  ));
  // Not by confidence, which would reshuffle them at every lesson.
  const sorted = rounded.sort(({ word: a }, { word: b }) => compare(a.channel, b.channel) || compare(a.word, b.word));
  write($('word-count'), cards.length ? String(cards.length) : '');
  reconcile($('cards'), sorted, {
    key: ({ word }) => `${word.channel} ${word.word}`,
    create: () => element('li', { className: 'panel' }),
    fill,
  });
}

function fill(item, { word, percent, examples, rgb: colour }) {
  const swatch = colour && element('span', { className: 'swatch' });
  if (swatch) swatch.style.background = rgb(colour);
  const forms = word.forms.filter((form) => form !== word.word).join(', ');
  const meaning = [text.channels[word.channel] ?? word.channel, word.referent].filter(Boolean).join(' ');
  const facts = [meaning, text.lessons(word.lessons), text.sure(percent)];
  const sureness = element('span', { className: 'sureness' });
  sureness.style.width = `${percent}%`;
  item.replaceChildren(
    element('h3', {}, swatch, element('bdi', {}, word.word), forms && element('small', {}, ` ${forms}`)),
    thumbnails(examples),
    element('p', {}, facts.join(' · ')),
    sureness,
  );
}
