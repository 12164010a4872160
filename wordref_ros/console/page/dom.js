// Building the page. Text only ever becomes text nodes, never markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

/** Set a node's text only if it differs, so that a screen reader does not say it again. */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const shown = new WeakMap();

/**
 * Make a parent's children match a list. A child is kept for as long as its key lasts, with its
 * focus, and is filled in again only when its item has changed.
 */
export function reconcile(parent, items, { key, create, fill }) {
  const keys = new Set(items.map(key));
  const children = new Map();
  for (const child of [...parent.children]) {
    if (keys.has(shown.get(child).key)) children.set(shown.get(child).key, child);
    else child.remove();
  }
  let next = parent.firstElementChild;
  for (const item of items) {
    const child = children.get(key(item)) ?? create(item);
    const state = JSON.stringify(item);
    if (shown.get(child)?.state !== state) fill(child, item);
    shown.set(child, { key: key(item), state });
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

// Lazily, since a thousand words have four thousand pictures. `loading` must be set before `src`.
const thumbnail = (src) => element('img', { loading: 'lazy', src, alt: '' });

export const thumbnails = (addresses) => element('span', { className: 'pictures' }, ...addresses.map(thumbnail));

export const rgb = (values) => `rgb(${values.join(' ')})`;

export const clock = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
