// The live picture, with a button over each object.

import { $, element, reconcile, write } from './dom.js';
import { command } from './requests.js';
import { text } from './text.js';

const SVG = 'http://www.w3.org/2000/svg';

export let lastPointed = -Infinity;

export function point(track) {
  lastPointed = performance.now();
  return command({ do: 'point', track });
}

export function showPicture({ picture }) {
  if (!picture) return;
  const canvas = $('camera');
  if (canvas.width !== picture.width || canvas.height !== picture.height) {
    Object.assign(canvas, { width: picture.width, height: picture.height });
  }
  canvas.getContext('2d').drawImage(picture, 0, 0);
  picture.close();
}

export function showAnnotation({ annotation }) {
  const { width, height, marks, gaze, looks_away } = annotation ?? { width: 640, height: 480, marks: [] };
  const across = (pixels) => `${(100 * pixels) / width}%`;
  const down = (pixels) => `${(100 * pixels) / height}%`;
  $('blind').hidden = Boolean(annotation);
  $('view').style.setProperty('--aspect', width / height);

  $('outlines').setAttribute('viewBox', `0 0 ${width} ${height}`);
  reconcile($('outlines'), marks, {
    key: (mark) => mark.track,
    create: () => document.createElementNS(SVG, 'polygon'),
    fill(polygon, mark) {
      polygon.setAttribute('points', mark.outline.join(' '));
      polygon.classList.toggle('meant', mark.is_meant);
    },
  });

  // In the order of their arrival: to move a button would cost it the keyboard's focus.
  const arrivals = [...marks].sort((a, b) => a.track - b.track);
  reconcile($('objects'), arrivals.map((mark, index) => ({ ...mark, number: index + 1 })), {
    key: (mark) => mark.track,
    create: (mark) => element('button', { onclick: (event) => choose(mark.track, event) }, element('span')),
    fill(button, { box: [left, top, wide, high], name, number, is_meant }) {
      Object.assign(button.style, { left: across(left), top: down(top), width: across(wide), height: down(high) });
      button.style.zIndex = Math.round((width * height) / (wide * high + 1)); // the small above the large
      button.classList.toggle('at-top', top < 0.08 * height);
      button.setAttribute('aria-pressed', is_meant);
      button.setAttribute('aria-label', text.pointAt(name || text.unnamed(number)));
      write(button.firstChild, name || '?');
    },
  });

  $('gaze').hidden = !gaze;
  if (gaze) Object.assign($('gaze').style, { left: across(gaze[0]), top: down(gaze[1]) });
  write($('gaze-key'), looks_away ? text.gazeAway : text.gaze);
}

function choose(track, event) {
  point(track);
  // On a tablet, the on-screen keyboard would hide the picture.
  if (event.pointerType !== 'touch') $('sentence').focus({ preventScroll: true });
}
