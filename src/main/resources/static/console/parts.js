// Small pieces that several views share.

import { fill, h } from './dom.js';

export const count = (amount, noun) => `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
export const podName = (pod) => h('span', {}, h('span', { class: 'quiet' }, `${pod.namespace}/`), pod.name);
export const nodeLink = (name) => h('a', { href: `#/nodes/${encodeURIComponent(name)}` }, name);
export const quiet = (...text) => h('p', { class: 'quiet' }, text);
export const card = (title, ...content) => h('section', { class: 'card' }, h('h2', {}, title), content);
export const field = (label, control, hint) => h('label', {}, label, control, hint && h('small', {}, hint));

/** The first few, and how many others there are. */
export function someNodes(names, most) {
  const links = names.slice(0, most).map((name, index) => [index > 0 && ', ', nodeLink(name)]);
  return [links, names.length > most && ` and ${(names.length - most).toLocaleString('en')} more`];
}

/** Draws at most so many rows, and says when it left some out. */
export function table(headings, items, cells, most = 200) {
  const head = h('tr', {}, headings.map((heading) => h('th', { scope: 'col' }, heading)));
  const rows = items.slice(0, most).map((item) => h('tr', {}, cells(item).map((cell) => h('td', {}, cell))));
  return [
    h('div', { class: 'scroll' }, h('table', {}, h('thead', {}, head), h('tbody', {}, rows))),
    items.length > most && quiet(`The first ${most} of ${items.length.toLocaleString('en')}.`),
  ];
}

export function problemBox({ title = 'The console failed', message, errors = [] }) {
  const faults = errors.map(({ pointer, detail }) => h('li', {}, pointer && [h('code', {}, pointer), ' '], detail));
  return h('div', { class: 'problem', role: 'alert' },
    h('strong', {}, title),
    faults.length ? h('ul', {}, faults) : message !== title && h('p', {}, message));
}

/** A place for errors. `attempt` runs some work, and shows its failure or clears the last one. */
export function errorArea() {
  const element = h('div', { class: 'region' });
  async function attempt(work) {
    try {
      await work();
      fill(element);
    } catch (error) {
      fill(element, problemBox(error));
    }
  }
  return { element, attempt };
}

export function copyable(text) {
  const code = h('pre', { tabindex: 0 }, text);
  async function copy({ currentTarget: button }) {
    try {
      await navigator.clipboard.writeText(text);
      fill(button, 'Copied');
    } catch {
      // Browsers keep the clipboard from pages that are served over plain HTTP.
      getSelection().selectAllChildren(code);
      fill(button, 'Selected: copy it');
    }
  }
  return h('div', { class: 'copyable' }, code, h('button', { type: 'button', click: copy }, 'Copy'));
}

/** Runs instead of the browser's submission, and not twice at once. */
export function onSubmit(work) {
  return async (event) => {
    event.preventDefault();
    const form = event.currentTarget;
    if (form.ariaBusy !== 'true') {
      form.ariaBusy = 'true';
      await work().finally(() => (form.ariaBusy = 'false'));
    }
  };
}
