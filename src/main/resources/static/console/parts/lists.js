// No list is cut in silence: each has a total, a filter and a way to the rest.

import { podSearch } from '../data/search.js';
import { watch, watchList } from '../data/queries.js';
import { html, live, nothing, repeat } from '../lit.js';
import { remember, update } from '../page.js';
import { nodeLink, number, quiet, when } from './basics.js';

const PAGE = 25;
const FIRST_LOAD = 200;
/** A shorter list is seen at a glance, and needs no controls. */
const FEW = 8;

/** @param columns pairs of a heading and what draws its cell, or an object of them */
export function table(columns, items) {
  const all = Array.isArray(columns) ? columns : Object.entries(columns);
  const cell = ([heading, draw], item) => html`<td data-label=${typeof heading === 'string' ? heading : nothing}><div>${draw(item) || nothing}</div></td>`;
  return html`
    <div class="scroll"><table>
      <thead><tr>${all.map(([heading]) => html`<th scope="col">${heading}</th>`)}</tr></thead>
      <tbody>${repeat(items, identities(), (item) => html`<tr>${all.map((column) => cell(column, item))}</tr>`)}</tbody>
    </table></div>`;
}

/**
 * Items that are all here.
 *
 * @param draw gets those of one page
 * @param loadMore given if the server has others still
 */
export function listing(name, items, draw, { empty = 'None.', size = PAGE, textOf = valuesOf, loadMore } = {}) {
  const state = listState(name);
  const words = state.filter.toLowerCase().split(/\s+/).filter(Boolean);
  const found = words.length ? items.filter((item) => words.every((word) => textOf(item).toLowerCase().includes(word))) : items;
  const page = Math.min(state.pages.length, Math.max(0, Math.ceil(found.length / size) - 1));
  state.pages.length = page;
  const shown = found.slice(page * size, (page + 1) * size);
  return html`
    ${when(items.length > FEW || state.filter, () =>
      controls(name, state, page * size, shown.length, found.length, (page + 1) * size < found.length && page + 1))}
    ${shown.length ? draw(shown) : quiet(state.filter ? 'Nothing matches the filter.' : empty)}
    ${when(loadMore, () => html`<p class="quiet">There are older ones. <button type="button" @click=${loadMore}>Load more</button></p>`)}`;
}

/** The newest items of a list that has no end in sight, and the options that let a listing load more of it. */
export function newest(name, target, query, first = FIRST_LOAD) {
  const state = remember(`newest ${name}`, () => ({ most: first }));
  state.data = watchList(target, query, state.most).data ?? (state.query === JSON.stringify(query) ? state.data : undefined);
  state.query = JSON.stringify(query);
  return { items: state.data?.items, loadMore: state.data?.more && (() => update(state, { most: state.most * 2 })) };
}

/** Pods, which the server filters, counts and pages. Gives their `total` once it is known, and the `content`. */
export function podList(name, target, query, columns, empty = 'None.') {
  const state = listState(name);
  if (state.query !== JSON.stringify(query)) {
    Object.assign(state, { query: JSON.stringify(query), pages: [] });
  }
  const { labelSelector, search } = podSearch(`${query.search ?? ''} ${state.filter}`);
  const { data } = watch(target, { ...query, labelSelector, search, count: true, limit: PAGE, page: state.pages.at(-1) });
  // The last answer stays while the next is on its way, so that the filter keeps the focus.
  state.data = data ?? state.data;
  if (!state.data) {
    return { content: quiet('Loading…') };
  }
  const { items, total, next } = state.data;
  const content = html`
    ${when(total > FEW || state.filter || state.pages.length, () =>
      controls(name, state, state.pages.length * PAGE, items.length, total, data && next))}
    <div class="stack" aria-busy=${!data}>${items.length ? table(columns, items) : quiet(total || state.filter ? 'No pod is here.' : empty)}</div>`;
  return { total, content, matters: total > 0 || Boolean(state.filter) };
}

/** The first few nodes, and the others on request. */
export function someNodes(name, names, most) {
  const state = remember(`unfold ${name}`);
  if (state.open && names.length > most) {
    return listing(name, names, (page) => html`<p class="names">${page.map(nodeLink)}</p>`, { size: 100 });
  }
  return html`${names.slice(0, most).map((node, index) => html`${index > 0 ? ', ' : ''}${nodeLink(node)}`)}${when(names.length > most, () =>
    html` <button type="button" class="link" @click=${() => update(state, { open: true })}>and ${number(names.length - most)} more</button>`)}`;
}

/** `pages` leads to the present page: one entry for each page before it. */
const listState = (name) => remember(`list ${name}`, () => ({ filter: '', pages: [] }));

/** A row keeps its elements as others come and go, so a focused button never comes to stand for another item. */
function identities() {
  const seen = new Map();
  return ({ uid, id, name, key, effect, holder }) => {
    const identity = uid ?? id ?? [name, key, effect, holder].join();
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    return `${identity} ${seen.get(identity)}`;
  };
}

const valuesOf = (item) => (item && typeof item === 'object' ? Object.values(item).map(valuesOf).join(' ') : String(item ?? ''));

function controls(name, state, skipped, shown, total, next) {
  return html`
    <div class="toolbar controls">
      <input aria-label="Filter ${name}" placeholder="Filter" .value=${live(state.filter)} @keydown=${(event) => event.key === 'Enter' && event.preventDefault()}
        @input=${({ target }) => update(state, { filter: target.value, pages: [] })}>
      <span class="quiet wide">${shown ? `${number(skipped + 1)}–${number(skipped + shown)} of ` : ''}${number(total)}</span>
      ${when(next || skipped > 0, () => html`
        <button type="button" aria-disabled=${skipped === 0} @click=${() => update(state, { pages: state.pages.slice(0, -1) })}>Previous</button>
        <button type="button" aria-disabled=${!next} @click=${() => next && update(state, { pages: [...state.pages, next] })}>Next</button>`)}
    </div>`;
}
