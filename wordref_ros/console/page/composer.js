// Typing to the robot.

import { $, element, write } from './dom.js';
import { lastPointed, point } from './picture.js';
import { command } from './requests.js';
import { text } from './text.js';
import { followTranscript } from './transcript.js';

const RENEW_MS = 2000;
const input = $('sentence');
let meant = [];

input.focus({ preventScroll: true }); // autofocus would scroll a tablet past the header and its alerts

export function showPhrases() {
  input.placeholder = text.example;
  $('phrases').replaceChildren(
    ...text.phrases.map((phrase) => element('button', { type: 'button', onclick: () => say(phrase) }, phrase)),
  );
}

export function showComposer({ annotation, countdown }) {
  const marks = annotation?.marks ?? [];
  const isDeaf = Boolean(countdown) && countdown.state !== 'running';
  meant = marks.filter((mark) => mark.is_meant);
  write($('subject'), isDeaf ? text.notRunning : subject(marks));
  $('subject').classList.toggle('meant', meant.length > 0 && !isDeaf);
  for (const control of $('composer').elements) control.disabled = isDeaf;
}

function subject(marks) {
  if (meant.length) return text.about(meant.map((mark) => mark.name || text.aboutThis).join(', '));
  if (marks.length > 1) return text.aboutAll(marks.length);
  return marks.length ? text.aboutOnly : text.aboutNothing;
}

function say(sentence) {
  followTranscript();
  return command({ do: 'say', text: sentence });
}

$('composer').onsubmit = async (event) => {
  event.preventDefault();
  const sentence = input.value;
  if (!sentence.trim()) return;
  input.value = '';
  if (!(await say(sentence))) input.value ||= sentence;
};

// A designation lapses after 10 s, and a slow typist's sentence would then be about everything.
function keepPointing() {
  const isTyping = input.value && document.hasFocus() && document.activeElement === input;
  if (isTyping && meant.length === 1 && performance.now() - lastPointed > RENEW_MS) point(meant[0].track);
}
input.oninput = keepPointing;
setInterval(keepPointing, RENEW_MS);
