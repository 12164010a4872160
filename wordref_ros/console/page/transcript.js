// The conversation, in which a lesson can be corrected or removed.

import { $, element, reconcile, thumbnails, write } from './dom.js';
import { command } from './requests.js';
import { text } from './text.js';

const NEAR_END = 40; // pixels
const scroller = $('scroller');
let isFollowing = true;
let lastTop = 0;

export function followTranscript() {
  isFollowing = true;
}

function scrollToEnd() {
  if (isFollowing && !scroller.querySelector('form')) scroller.scrollTop = scroller.scrollHeight;
}

scroller.onscroll = () => {
  const isAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END;
  isFollowing = isAtEnd || (isFollowing && scroller.scrollTop >= lastTop);
  lastTop = scroller.scrollTop;
};
new ResizeObserver(scrollToEnd).observe(scroller);

export function showTranscript({ transcript, has_earlier }) {
  $('earlier').hidden = !has_earlier;
  reconcile($('transcript'), transcript, {
    key: (exchange) => exchange.key,
    create: () => element('li'),
    fill(item, exchange) {
      item.exchange = exchange;
      if (!item.querySelector('form')) show(item);
    },
  });
  write($('announcer'), transcript.at(-1)?.reply ?? '');
  scrollToEnd();
}

function show(item) {
  const { heard, reply, lesson, pictures, state } = item.exchange;
  const hadFocus = item.contains(document.activeElement);
  const correct = lesson && element(
    'button',
    { className: 'quiet correct', ariaLabel: text.correctLesson(heard), onclick: () => edit(item) },
    text.correct,
  );
  const lines = [
    heard && element('div', { className: 'said' }, correct, thumbnails(pictures), bubble('tutor', heard)),
    reply && bubble('robot', reply),
    state === 'waiting' && bubble('robot', '…'),
    state === 'unanswered' && element('p', { className: 'unanswered' }, text.unanswered),
  ];
  item.replaceChildren(...lines.filter(Boolean));
  if (hadFocus && correct) correct.focus();
}

function bubble(speaker, sentence) {
  const name = element('span', { className: 'unseen' }, `${text[speaker]}: `);
  return element('p', { className: `bubble ${speaker}` }, name, element('bdi', {}, sentence));
}

function edit(item) {
  const { heard, lesson, pictures } = item.exchange;
  const input = element('input', { value: heard, ariaLabel: text.sentence, spellcheck: false });
  const button = (className, label, onclick) => element('button', { type: 'button', className, onclick }, label);

  async function send(sentence) {
    if (sentence === heard || (await command({ do: 'edit', lesson, text: sentence }))) {
      show(item);
      if (sentence === null) $('sentence').focus({ preventScroll: true });
    }
  }

  const form = element(
    'form',
    { className: 'editor' },
    element('div', { className: 'line' }, thumbnails(pictures), input),
    element(
      'div',
      { className: 'tools' },
      element('button', { className: 'primary' }, text.save),
      button('quiet', text.cancel, () => show(item)),
      button('quiet danger', text.remove, () => send(null)),
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    send(input.value);
  };
  form.onkeydown = (event) => {
    if (event.key === 'Escape') show(item);
  };
  item.replaceChildren(form);
  input.focus();
  form.scrollIntoView({ block: 'nearest' });
}
