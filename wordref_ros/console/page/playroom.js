// The simulated table: its tutor's progress, and a visitor's toys and photographs.

import { $, element, rgb, write } from './dom.js';
import { point } from './picture.js';
import { command, notify, post } from './requests.js';
import { text } from './text.js';

let latest = {};
let before = null; // the tracks from before a toy was put out, until it is seen

const marks = () => latest.annotation?.marks ?? [];

function arrange(action, details) {
  before = null;
  return command({ do: 'arrange', action, ...details });
}

export function showPlayroom(state) {
  latest = state;
  const { playroom, quiz } = state;
  $('playroom').hidden = !playroom;
  if (!playroom) return;
  if (!$('shapes').children.length) fillToyBox(playroom);
  const { tutor, done, planned, things } = playroom;
  const isVisitors = tutor === 'gone';
  const hasScore = isVisitors && quiz && planned > 0 && done === planned;
  const score = hasScore ? `${text.score(Math.round(100 * quiz.img2t))} ` : '';
  write($('tutor-title'), text.tutorStates[tutor]);
  write($('tutor-detail'), score + text.progress[tutor](done, planned));
  write($('turn'), isVisitors ? text.handBack : text.takeOver);
  $('turn').className = isVisitors ? 'quiet' : 'primary';
  Object.assign($('tutor-progress'), { hidden: isVisitors, max: planned || 1, value: done });
  $('shuffle').disabled = $('clear').disabled = !things;
  $('take-away').disabled = !marks().some((mark) => mark.is_meant);
  if (isVisitors) pointAtNewcomer();
}

function fillToyBox({ shapes, colours }) {
  $('colours').append(
    ...colours.map(({ key, name, rgb: paint }, index) => {
      const choice = element('input', { type: 'radio', name: 'colour', value: key, title: name, ariaLabel: name });
      choice.style.background = rgb(paint);
      choice.checked = index === 0;
      return choice;
    }),
  );
  const putToy = (shape) => put(() => arrange('put', { shape, colour: $('colours').querySelector(':checked').value }));
  $('shapes').append(...shapes.map(({ key, name }) => element('button', { onclick: () => putToy(key) }, `+ ${name}`)));
}

/** Put something out. As with a real hand, the talk is then about it. */
async function put(request) {
  const tracks = new Set(marks().map((mark) => mark.track));
  const result = await request();
  before = result && tracks;
  return result;
}

function pointAtNewcomer() {
  const newcomers = before ? marks().filter((mark) => !before.has(mark.track)) : [];
  if (!newcomers.length) return;
  before = null;
  point(Math.max(...newcomers.map((mark) => mark.track)));
}

async function putPhotographs(files) {
  for (const file of files) {
    if (file.size > latest.settings.limits.megabytes * 1e6) return notify(text.refusals.too_large);
    notify(text.cutting);
    const result = await put(() => post('/photograph', file));
    if (!result) return;
    notify(result === 'uncut' ? text.uncut : '');
  }
}

$('turn').onclick = () => arrange(latest.playroom.tutor === 'gone' ? 'hand_back' : 'take_over');
$('shuffle').onclick = () => arrange('shuffle');
$('clear').onclick = () => arrange('clear');
$('take-away').onclick = () => arrange('remove', { track: marks().find((mark) => mark.is_meant).track });
$('photograph').onclick = () => $('file').click();
$('file').onchange = ({ target }) => {
  putPhotographs([...target.files]);
  target.value = ''; // so that the same file can be chosen again
};
document.ondragover = (event) => {
  if (latest.playroom && event.dataTransfer.types.includes('Files')) event.preventDefault();
};
document.ondrop = (event) => {
  if (!latest.playroom || !event.dataTransfer.files.length) return;
  event.preventDefault();
  putPhotographs([...event.dataTransfer.files]);
};
