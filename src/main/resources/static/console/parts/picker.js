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
  const toggle = (name) => update(pick, { names: picked.has(name) ? pick.names.filter((other) => other !== name) : [...pick.names, name] });
  const box = (name) => {
    const state = fleet.byName.has(name) ? nodeState(fleet.byName.get(name)) : 'None';
    return html`
      <label class="tick" data-state=${state}>
        <input type="checkbox" aria-label=${name} .checked=${live(picked.has(name))} @input=${() => toggle(name)}>${name}
        ${when(state !== 'None', () => symbol(state))}${when(!fleet.byName.has(name), () => html`<b class="bad">deleted</b>`)}
      </label>`;
  };
  const boxes = (names) => html`<div class="choices">${names.map(box)}</div>`;
  return html`
    <fieldset class="stack picker" aria-label="Nodes by name" ?disabled=${Boolean(pick.selector.trim())}>
      <div class="toolbar">
        ${field('Find nodes', pick, 'search', { type: 'search', placeholder: 'name, label=value, taint or holder', wide: true })}
        <button type="button" @click=${() => update(pick, { names: [...new Set([...pick.names, ...found])] })}>Add these ${number(found.length)}</button>
        <button type="button" @click=${() => update(pick, { names: [] })}>Pick none</button>
      </div>
      ${listing('nodes', [...gone, ...found], boxes, { size: PAGE, empty: 'No node matches.' })}
      ${quiet(picked.size ? `Picked ${count(picked.size, 'node')}: ${pick.names.slice(0, 5).join(', ')}${picked.size > 5 ? ', …' : ''}` : 'No node is picked.')}
    </fieldset>
    ${field('Or a label selector', pick, 'selector', { placeholder: 'pool=gpu,zone in (a,b)' })}`;
}
