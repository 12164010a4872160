// The participant's screen: the time left, and nothing that could give the condition away.

import { $, clock, write } from './dom.js';
import { follow } from './feed.js';
import { speak, text } from './text.js';

function show(countdown) {
  const state = countdown?.state ?? 'waiting';
  write($('time'), countdown && state !== 'finished' ? clock(countdown.seconds) : '');
  write($('state'), text.participant[state]);
  $('time').className = state;
}

follow('/study/feed', {
  onNews(news) {
    if (news.settings) speak(news.settings);
    if ('countdown' in news) show(news.countdown);
  },
  onLink: (online) => online || show(null),
});
