// Picks nodes: by ticking them, or by a label selector.

import { Problem } from '../data/api.js';
import { fleet } from '../data/feed.js';
import { findNodes } from '../data/search.js';
import { html, live } from '../lit.js';
import { update } from '../page.js';
import { nodeState, symbol } from '../taints.js';
import { count, number, quiet, when } from './basics.js';
import { field } from './fields.js';
import { listing } from './lists.js';

const PAGE = 48;

export const newPick = (query) => ({ names: query.getAll('node'), search: query.get('q') ?? '', selector: '' });

/** The member of a request that names them. */
export function selection({ names, selector }) {
  if (selector.trim()) {
    return { labelSelector: selector.trim() };
  }
  if (names.length === 0) {
    throw new Problem({ title: 'Pick at least one node, or give a label selector' });
  }
  return { nodeNames: names };
}

export function picker(pick) {
  const picked = new Set(pick.names);
  const found = findNodes(fleet.nodes ?? [], pick.search).map((node) => node.name);
  const gone = fleet.nodes ? pick.names.filter((name) => !fleet.byName.has(name)) : [];
  const choose = (names) => update(pick, { names: [...new Set(names)] });
  const toggle = (name) =>
    choose(picked.has(name) ? pick.names.filter((other) => other !== name) : [...pick.names, name]);
  const boxes = (names) => html`<div class="choices">${names.map((name) => box(name, picked.has(name), toggle))}</div>`;
  const searching = { type: 'search', placeholder: 'name, label=value, taint or holder', wide: true };
  return html`
    <fieldset class="stack picker" aria-label="Nodes by name" ?disabled=${Boolean(pick.selector.trim())}>
      <div class="toolbar">
        ${field('Find nodes', pick, 'search', searching)}
        <button type="button" @click=${() => choose([...picked, ...found])}>Add these ${number(found.length)}</button>
        <button type="button" @click=${() => choose([])}>Pick none</button>
      </div>
      ${listing('nodes', [...gone, ...found], boxes, { size: PAGE, empty: 'No node matches.' })}
      ${quiet(summary(pick.names))}
    </fieldset>
    ${field('Or a label selector', pick, 'selector', { placeholder: 'pool=gpu,zone in (a,b)' })}`;
}

function box(name, checked, toggle) {
  const node = fleet.byName.get(name);
  const state = node ? nodeState(node) : 'None';
  return html`
    <label class="tick" data-state=${state}>
      <input type="checkbox" aria-label=${name} .checked=${live(checked)} @input=${() => toggle(name)}>${name}
      ${when(state !== 'None', () => symbol(state))}${when(!node, () => html`<b class="bad">deleted</b>`)}
    </label>`;
}

function summary(names) {
  const first = names.length > 5 ? [...names.slice(0, 5), '…'] : names;
  return names.length ? `Picked ${count(names.length, 'node')}: ${first.join(', ')}` : 'No node is picked.';
}
