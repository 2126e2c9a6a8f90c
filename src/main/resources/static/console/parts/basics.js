// Small pieces that all views share.

import { html, keyed, nothing, ref } from '../lit.js';
import { remember, update } from '../page.js';

export const number = (amount) => amount.toLocaleString('en');
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? '' : 's'}`;
export const when = (condition, draw) => (condition ? draw() : nothing);
export const quiet = (text) => html`<p class="quiet">${text}</p>`;
export const loading = () => quiet('Loading…');
export const banner = (text) => html`<p class="banner">${text}</p>`;
export const card = (title, ...content) => html`<section class="card"><h2>${title}</h2>${content}</section>`;
export const nodeLink = (name) => html`<a href="#/nodes/${name}">${name}</a>`;
export const drainLink = (name) => html`<a href="#/drain/${name}">${name}</a>`;
export const pairs = (map) =>
  Object.entries(map ?? {}).map(([key, value]) => html`<span class="chip">${key}=${value}</span>`);

/** By uid, since a name may be used again. */
export function podLink({ namespace, name, uid }) {
  const href = `#/pods/${namespace}/${name}?uid=${encodeURIComponent(uid)}`;
  return html`<a class="pod" href=${href}><span class="quiet">${namespace}/</span>${name}</a>`;
}

/** Terms with their values. Empty ones are left out. */
export function facts(values) {
  const known = Object.entries(values).filter(([, value]) => value && value.length !== 0);
  return html`<dl>${known.map(([term, value]) => html`<dt>${term}</dt><dd>${value}</dd>`)}</dl>`;
}

export function warningList(warnings = []) {
  const items = warnings.map(({ code, detail }) => html`<li><strong>${code}:</strong> ${detail}</li>`);
  return when(items.length, () => html`<ul class="banner" aria-label="Warnings">${items}</ul>`);
}

const reveal = (element) => element && queueMicrotask(() => element.scrollIntoView({ block: 'nearest' }));
export const focus = (element) => element && queueMicrotask(() => element.focus());

/** Each new one scrolls into view. */
export function problemBox(problem, remedy = nothing) {
  const box = () => html`
    <div class="problem" role="alert" ${ref(reveal)}>
      <strong>${problem.title ?? 'The console failed'}</strong>
      ${explanation(problem)}
      ${remedy}
    </div>`;
  return when(problem, () => keyed(problem, box()));
}

function explanation({ title, message, errors = [] }) {
  const faults = errors.map(({ pointer, detail }) => html`<li><code>${pointer}</code> ${detail}</li>`);
  return faults.length ? html`<ul>${faults}</ul>` : when(message !== title, () => html`<p>${message}</p>`);
}

/** Asks before something that cannot be undone. The safe answer has the focus, so a second Enter does no harm. */
export function question(text, yes, proceed, dismiss) {
  const onKey = ({ key }) => key === 'Escape' && dismiss();
  function accept() {
    dismiss();
    proceed();
  }
  return html`
    <div class="banner toolbar" role="alertdialog" aria-label=${yes} @keydown=${onKey}>
      <p class="wide">${text}</p>
      <button ${ref(focus)} @click=${dismiss}>No</button>
      <button class="danger" @click=${accept}>${yes}</button>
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
