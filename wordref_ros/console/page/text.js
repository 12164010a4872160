// The page's own words, in the tutor's language.

import en from './en.js';
import fr from './fr.js';

export let text = en({});

export function speak({ language, limits }, byEar = false) {
  text = ({ en, fr }[language] ?? en)(limits);
  if (byEar) Object.assign(text, text.byEar);
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll('[data-text]')) node.textContent = text[node.dataset.text];
  for (const node of document.querySelectorAll('[data-label]')) node.setAttribute('aria-label', text[node.dataset.label]);
}
