// The header: each node's health, the microphone, and the study's controls.

import { $, clock, element, reconcile, write } from './dom.js';
import { command } from './requests.js';
import { text } from './text.js';

const QUIETEST_DB = -60;
const VERDICTS = { error: 'error', silent: 'error', warn: 'warn', starting: 'starting', ok: 'ok' }; // worst first

export function showHealth({ health, online }) {
  const nodes = online ? health.map(({ node, level, message }) => ({ node, level, message })) : [];
  // A robot with no voice still teaches well, so that raises no alarm.
  const vital = nodes.filter(({ node }) => node !== 'voice');
  const worst = Object.keys(VERDICTS).find((level) => vital.some((node) => node.level === level));
  const isVoiceless = worst === 'ok' && nodes.some(({ level }) => !['ok', 'starting'].includes(level));
  const verdict = !online ? 'offline' : isVoiceless ? 'voiceless' : VERDICTS[worst ?? 'starting'];
  document.body.classList.toggle('offline', !online);
  write($('verdict'), text.verdicts[verdict]);
  $('verdict-dot').className = `dot ${verdict}`;
  reconcile($('nodes'), nodes, { key: ({ node }) => node, create: () => element('li'), fill });

  const troubles = vital.filter(({ level }) => VERDICTS[level] === 'error');
  reconcile($('troubles'), online ? troubles : [{ node: '', level: 'error' }], {
    key: ({ node }) => node,
    create: () => element('p'),
    fill: (line, trouble) => (trouble.node ? fill(line, trouble) : write(line, text.offline)),
  });
}

function fill(line, { node, level, message }) {
  const ours = text.levels[level]; // else the node's own words, which name the remedy
  line.replaceChildren(
    element('span', { className: `dot ${VERDICTS[level]}` }),
    element('strong', {}, text.nodes[node] ?? node),
    element('span', ours ? {} : { lang: 'en' }, ours ?? message),
  );
}

export function showMicrophone({ health, meter, talking }) {
  const values = health.find(({ node }) => node === 'hearing')?.values; // empty once the node is silent
  $('microphone').hidden = !meter || !values?.level_db;
  if ($('microphone').hidden) return;
  const isMuted = meter.muted;
  const decibels = Math.min(Math.max(meter.level_db, QUIETEST_DB), 0);
  $('level').setAttribute('aria-valuenow', decibels);
  $('level').firstChild.style.width = `${100 * (1 - decibels / QUIETEST_DB)}%`;
  $('microphone').className = isMuted ? 'muted' : talking ? 'talking' : '';
  $('microphone').title = values.microphone ?? '';
  write($('mute'), isMuted ? text.unmute : text.mute);
  $('mute').onclick = () => command({ do: 'mute', on: !isMuted });
}

export function showStudy({ phase, countdown }) {
  $('study').hidden = !phase;
  if (!phase) return;
  write($('phase'), text.phase(phase));
  write($('countdown'), clock(countdown.seconds));
  write($('run'), text.run[countdown.state]);
  $('run').disabled = countdown.state === 'finished';
  $('run').onclick = () => command({ do: 'study', run: countdown.state !== 'running' });
}

document.addEventListener('keydown', ({ key }) => {
  if (key === 'Escape') $('health').open = false;
});
document.addEventListener('click', ({ target }) => {
  if (!$('health').contains(target)) $('health').open = false;
});
