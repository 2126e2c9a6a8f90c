// Small pieces that all views share.

import { fleet } from '../data/feed.js';
import { watched } from '../data/queries.js';
import { html, keyed, nothing, ref } from '../lit.js';
import { remember, update } from '../page.js';
import { duration, moment } from '../time.js';

export const number = (amount) => amount.toLocaleString('en');
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? '' : 's'}`;
export const when = (condition, draw) => (condition ? draw() : nothing);
export const quiet = (text) => html`<p class="quiet">${text}</p>`;
export const loading = () =>
  quiet([fleet, ...watched()].some(({ error }) => error) ? 'Not loaded. The banner above says why.' : 'Loading…');
export const banner = (text) => html`<p class="banner">${text}</p>`;
export const card = (title, ...content) => html`<section class="card"><h2>${title}</h2>${content}</section>`;
export const nodeLink = (name) => html`<a href="#/nodes/${name}">${name}</a>`;
export const drainLink = (name) => html`<a href="#/drain/${name}">${name}</a>`;
export const pairs = (map) =>
  Object.entries(map ?? {}).map(([key, value]) => html`<span class="chip">${key}=${value}</span>`);

/** By uid if it is known, since a name may be used again. */
export function podLink({ namespace, name, uid }) {
  const href = `#/pods/${namespace}/${name}${uid ? `?uid=${encodeURIComponent(uid)}` : ''}`;
  return html`<a class="pod" href=${href}><span class="quiet">${namespace}/</span>${name}</a>`;
}

const NAMED_IN_TEXT =
  /(\d{4}-\d\d-\d\dT[\d:.]+Z|(?<=\bpod )[a-z\d-]+\/[a-z\d.-]*[a-z\d]|(?<=\bnode )[a-z\d.-]*[a-z\d]|(?<=\bafter )\d+ s\b)/;
/** In a summary, the clauses after the pod's selector and affinity are about nodes that it cannot select anyway. */
const ON_UNSELECTED_NODES = /(.*Pod's node (?:selector|affinity)), .*?\.(?=\s|$)/;
/** A time is shown as "in 3d", which takes no "at". */
const AT_A_TIME = / at (?=\d{4}-\d\d-\d\dT)/g;

/** One of taintd's sentences, with its times as people read them, and its pods and nodes as links. */
export const readable = (text) =>
  text
    ?.replace(ON_UNSELECTED_NODES, '$1.')
    .replace(AT_A_TIME, ' ')
    .split(NAMED_IN_TEXT)
    .map((part, index) => (index % 2 ? named(part) : part));

function named(part) {
  const [namespace, name] = part.split('/');
  if (name) {
    return podLink({ namespace, name });
  }
  if (part.endsWith(' s')) {
    return duration(Number.parseInt(part, 10));
  }
  return part.endsWith('Z') ? moment(part) : fleet.byName.has(part) ? nodeLink(part) : part;
}

/** Terms with their values. Empty ones are left out. */
export function facts(values) {
  const known = Object.entries(values).filter(([, value]) => value && value.length !== 0);
  return html`<dl>${known.map(([term, value]) => html`<dt>${term}</dt><dd>${value}</dd>`)}</dl>`;
}

const spaced = (code) => code.replace(/(?<=.)[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

export function warningList(warnings = []) {
  const items = warnings.map(
    ({ code, detail }) => html`<li><strong>${spaced(code)}:</strong> ${readable(detail)}</li>`,
  );
  return when(items.length, () => html`<ul class="banner" aria-label="Warnings">${items}</ul>`);
}

export const focus = (element) => element && queueMicrotask(() => element.focus());

function reveal(element) {
  function show() {
    const { top, bottom, height } = element.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) {
      element.scrollIntoView({ block: height > innerHeight / 2 ? 'start' : 'nearest' });
    }
  }
  return element && queueMicrotask(show);
}

/** Scrolls into view once for each new answer, with its beginning in sight. */
export const revealed = (answer, content) =>
  keyed(answer, html`<div class="stack revealed" ${ref(reveal)}>${content}</div>`);

/** Asks before something that cannot be undone. The safe answer has the focus, so a second Enter does no harm. */
export function question(content, yes, proceed, dismiss) {
  const onKey = ({ key }) => key === 'Escape' && dismiss();
  function accept() {
    proceed();
    dismiss();
  }
  return html`
    <div class="banner stack" role="alertdialog" aria-label=${yes} @keydown=${onKey}>
      ${content}
      <div class="actions">
        <button ${ref(focus)} @click=${dismiss}>No</button>
        <button class="danger" @click=${accept}>${yes}</button>
      </div>
    </div>`;
}

export function copyable(text) {
  const state = remember(`copy ${text}`, () => ({ label: 'Copy' }));
  async function copy({ currentTarget: button }) {
    try {
      await navigator.clipboard.writeText(text);
      update(state, { label: 'Copied' });
    } catch {
      // Browsers keep the clipboard from pages that are served over plain HTTP.
      getSelection().selectAllChildren(button.previousElementSibling);
      update(state, { label: 'Selected: copy it' });
    }
  }
  return html`
    <div class="copyable">
      <pre tabindex="0">${text}</pre>
      <button type="button" @click=${copy}>${state.label}</button>
    </div>`;
}
