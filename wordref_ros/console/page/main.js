// The tutor's page: keeps the robot's state, and redraws each part when what it shows has changed.

import { showCards } from './cards.js';
import { showComposer, showPhrases } from './composer.js';
import { $ } from './dom.js';
import { follow } from './feed.js';
import { showAnnotation, showPicture } from './picture.js';
import { showPlayroom } from './playroom.js';
import { showHealth, showMicrophone, showStudy } from './status.js';
import { speak } from './text.js';
import { showTranscript } from './transcript.js';

const state = { health: [], online: false };

const PARTS = [
  [({ settings, by_ear }) => speak(settings, by_ear), ['settings', 'by_ear']],
  [showPhrases, ['settings', 'by_ear']],
  [showPicture, ['picture']],
  [showAnnotation, ['annotation']],
  [showComposer, ['annotation', 'countdown']],
  [showTranscript, ['transcript', 'has_earlier']],
  [showCards, ['cards']],
  [showPlayroom, ['playroom', 'quiz', 'annotation']],
  [showHealth, ['health', 'online']],
  [showMicrophone, ['health', 'meter', 'talking']],
  [showStudy, ['phase', 'countdown']],
];

function update(news) {
  // Another robot has taken the port: whatever is on the page is in the wrong language.
  if (state.settings && news.settings && news.settings.language !== state.settings.language) location.reload();
  Object.assign(state, news);
  for (const [show, sections] of PARTS) {
    if (sections.some((section) => section in news)) show(state);
  }
}

const tell = follow('/feed', { onNews: update, onLink: (online) => update({ online }) });
$('earlier').onclick = () => tell('earlier');
