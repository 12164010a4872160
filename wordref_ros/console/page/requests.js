// Asking things of the robot, and telling the tutor when it refuses.

import { $ } from './dom.js';
import { text } from './text.js';

const NOTICE_MS = 7000;
let timer;

export function notify(message) {
  $('notice').textContent = message;
  clearTimeout(timer);
  if (message) timer = setTimeout(() => notify(''), NOTICE_MS);
}

/** Send a request. Gives its result, or null once the refusal has been shown. */
export async function post(path, body) {
  let answer;
  try {
    answer = await (await fetch(path, { method: 'POST', body })).json();
  } catch {
    answer = { refusal: 'offline' };
  }
  if (answer.refusal) notify(text.refusals[answer.refusal] ?? answer.message);
  return answer.result ?? null;
}

export const command = (fields) => post('/do', JSON.stringify(fields));
