// A card for each word, showing what it has come to mean.

import { $, element, reconcile, rgb, thumbnails, write } from './dom.js';
import { text } from './text.js';

export function showCards({ cards }) {
  // Not by confidence, which would reshuffle them at every lesson.
  const sorted = [...cards].sort(
    ({ word: a }, { word: b }) => a.channel.localeCompare(b.channel) || a.word.localeCompare(b.word),
  );
  write($('word-count'), cards.length ? String(cards.length) : '');
  reconcile($('cards'), sorted, {
    key: ({ word }) => `${word.channel} ${word.word}`,
    create: () => element('li', { className: 'panel' }),
    fill,
  });
}

function fill(item, { word, examples, rgb: colour }) {
  const swatch = colour && element('span', { className: 'swatch' });
  if (swatch) swatch.style.background = rgb(colour);
  const forms = word.forms.filter((form) => form !== word.word).join(', ');
  const meaning = [text.channels[word.channel] ?? word.channel, word.referent].filter(Boolean).join(' ');
  const facts = [meaning, text.lessons(word.lessons), text.sure(Math.floor(100 * word.confidence))];
  const sureness = element('span', { className: 'sureness' });
  sureness.style.width = `${100 * word.confidence}%`;
  item.replaceChildren(
    element('h3', {}, swatch, element('bdi', {}, word.word), forms && element('small', {}, ` ${forms}`)),
    thumbnails(examples),
    element('p', {}, facts.join(' · ')),
    sureness,
  );
}
