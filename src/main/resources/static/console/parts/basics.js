// Small pieces that all views share.

import { html, keyed, nothing, ref } from '../lit.js';
import { remember, update } from '../page.js';

export const number = (amount) => amount.toLocaleString('en');
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? '' : 's'}`;
export const when = (condition, draw) => (condition ? draw() : nothing);
export const quiet = (text) => html`<p class="quiet">${text}</p>`;
export const card = (title, ...content) => html`<section class="card"><h2>${title}</h2>${content}</section>`;
export const nodeLink = (name) => html`<a href="#/nodes/${name}">${name}</a>`;
export const drainLink = (name) => html`<a href="#/drain/${name}">${name}</a>`;
export const pairs = (map) => Object.entries(map ?? {}).map(([key, value]) => html`<span class="chip">${key}=${value}</span>`);

/** By uid, since a name may be used again. */
export const podLink = ({ namespace, name, uid }) =>
  html`<a class="pod" href="#/pods/${namespace}/${name}?uid=${encodeURIComponent(uid)}"><span class="quiet">${namespace}/</span>${name}</a>`;

/** Terms with their values. Empty ones are left out. */
export const facts = (values) => html`<dl>${Object.entries(values)
  .filter(([, value]) => value && value.length !== 0)
  .map(([term, value]) => html`<dt>${term}</dt><dd>${value}</dd>`)}</dl>`;

export const warningList = (warnings = []) => when(warnings.length, () =>
  html`<ul class="banner" aria-label="Warnings">${warnings.map(({ code, detail }) => html`<li><strong>${code}:</strong> ${detail}</li>`)}</ul>`);

const reveal = (element) => element && queueMicrotask(() => element.scrollIntoView({ block: 'nearest' }));
export const focus = (element) => element && queueMicrotask(() => element.focus());

/** Each new one scrolls into view. */
export const problemBox = (problem, remedy = nothing) => when(problem, () => keyed(problem, html`
  <div class="problem" role="alert" ${ref(reveal)}>
    <strong>${problem.title ?? 'The console failed'}</strong>
    ${problem.errors?.length
      ? html`<ul>${problem.errors.map(({ pointer, detail }) => html`<li><code>${pointer}</code> ${detail}</li>`)}</ul>`
      : when(problem.message !== problem.title, () => html`<p>${problem.message}</p>`)}
    ${remedy}
  </div>`));

/** Asks before something that cannot be undone. The safe answer has the focus, so a second Enter does no harm. */
export const question = (text, yes, proceed, dismiss) => html`
  <div class="banner toolbar" role="alertdialog" aria-label=${yes} @keydown=${({ key }) => key === 'Escape' && dismiss()}>
    <p class="wide">${text}</p>
    <button ${ref(focus)} @click=${dismiss}>No</button>
    <button class="danger" @click=${() => { dismiss(); proceed(); }}>${yes}</button>
  </div>`;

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
  return html`<div class="copyable"><pre tabindex="0">${text}</pre><button type="button" @click=${copy}>${state.label}</button></div>`;
}
