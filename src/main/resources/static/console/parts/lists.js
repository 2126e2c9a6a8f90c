// No list is cut in silence: each has a total, a filter and a way to the rest.

import { watch, watchList } from '../data/queries.js';
import { wordsOf } from '../data/search.js';
import { html, live, nothing, repeat } from '../lit.js';
import { remember, update } from '../page.js';
import { loading, nodeLink, number, quiet, when } from './basics.js';

const PAGE = 25;
const FIRST_LOAD = 200;
/** A shorter list is seen at a glance, and needs no controls. */
const FEW = 8;
export const NO_POD_FOUND =
  'No pod here has this in its name or as a label, or runs on a node with exactly this label, taint or holder.';

/** @param columns pairs of a heading and what draws its cell, or an object of them */
export function table(columns, items) {
  const all = Array.isArray(columns) ? columns : Object.entries(columns);
  const labelOf = (heading) => (typeof heading === 'string' ? heading : nothing);
  const cell = ([heading, draw], item) =>
    html`<td data-label=${labelOf(heading)}><div>${draw(item) || nothing}</div></td>`;
  const row = (item) => html`<tr>${all.map((column) => cell(column, item))}</tr>`;
  return html`
    <div class="scroll">
      <table>
        <thead><tr>${all.map(([heading]) => html`<th scope="col">${heading}</th>`)}</tr></thead>
        <tbody>${repeat(items, identities(), row)}</tbody>
      </table>
    </div>`;
}

/**
 * Items that are all here.
 *
 * @param draw gets those of one page
 * @param isFoundBy whether the filter finds an item by more than its own text
 * @param older what {@link newest} says of those that the server still has
 */
export function listing(name, items, draw, { empty = 'None.', size = PAGE, textOf = valuesOf, isFoundBy, older } = {}) {
  const state = listState(name);
  const words = state.filter.toLowerCase().split(/\s+/).filter(Boolean);
  const hasWords = (item) => words.every((word) => textOf(item).toLowerCase().includes(word));
  const found = items.filter((item) => hasWords(item) || isFoundBy?.(item, state.filter));
  const page = Math.min(state.pages.length, Math.max(0, Math.ceil(found.length / size) - 1));
  state.pages.length = page;
  const shown = found.slice(page * size, (page + 1) * size);
  const next = (page + 1) * size < found.length && page + 1;
  const place = { skipped: page * size, shown: shown.length, total: found.length, next };
  return html`
    ${when(items.length > FEW || state.filter, () => controls(name, state, place))}
    ${shown.length ? draw(shown) : quiet(state.filter ? 'Nothing matches the filter.' : empty)}
    ${older}`;
}

export const pagedTable = (name, items, columns, options) =>
  listing(name, items, (page) => table(columns, page), options);

/** The newest `items` of a long list. If there are `older` ones, a line that gives the total and loads more. */
export function newest(name, target, query, first = FIRST_LOAD) {
  const state = remember(`newest ${name}`, () => ({ most: first }));
  state.data =
    watchList(target, query, state.most).data ?? (state.query === JSON.stringify(query) ? state.data : undefined);
  state.query = JSON.stringify(query);
  const { items, more } = state.data ?? {};
  const older = when(more, () => {
    const total = watch(target, { ...query, count: true, limit: 1 }).data?.total;
    const loadMore = () => update(state, { most: state.most * 2 });
    return html`
      <p class="quiet">
        The newest ${number(items.length)}${total && ` of ${number(total)}`} are loaded.
        <button type="button" @click=${loadMore}>Load more</button>
      </p>`;
  });
  return { items, older };
}

/** Pods, which the server filters, counts and pages. Gives their `total` once it is known, and the `content`. */
export function podList(name, target, query, columns, empty = 'None.') {
  const state = listState(name);
  if (state.query !== JSON.stringify(query)) {
    Object.assign(state, { query: JSON.stringify(query), pages: [] });
  }
  const find = wordsOf(`${query.find ?? ''} ${state.filter}`);
  const paging = { count: true, limit: PAGE, page: state.pages.at(-1) };
  const { data, error } = watch(target, { ...query, find, ...paging });
  if (data?.items.length === 0 && state.pages.length) {
    update(state, { pages: state.pages.slice(0, -1) });
  }
  // The last answer stays while the next is on its way, so that the filter keeps the focus.
  state.data = data ?? state.data;
  if (!state.data) {
    return { content: loading() };
  }
  const { items, total, next } = state.data;
  const place = { skipped: state.pages.length * PAGE, shown: items.length, total, next: data && next };
  const content = html`
    ${when(total > FEW || state.filter || state.pages.length, () => controls(name, state, place))}
    <div class="stack" aria-busy=${!data}>
      ${error && !data ? loading() : items.length ? table(columns, items) : quiet(state.filter ? NO_POD_FOUND : empty)}
    </div>`;
  return { total, content, filtered: Boolean(state.filter), matters: total > 0 || Boolean(state.filter) };
}

/**
 * For rows with buttons. While the pointer or the keyboard is on such a list, no row leaves any of them and new ones come
 * last, so that a click never lands on another row.
 *
 * @param rows all that exist, each with a `name`
 * @param wanted those that belong in the list now
 * @param draw gets those to show
 */
export function steady(name, rows, wanted, draw) {
  const state = remember(`steady ${name}`, () => ({ names: [] }));
  const inUse = document.querySelector('[data-steady]:is(:hover, :has(:focus-visible))');
  state.names = [...new Set([...(inUse ? state.names : []), ...wanted.map((row) => row.name)])];
  const byName = new Map(rows.map((row) => [row.name, row]));
  const shown = state.names.map((kept) => byName.get(kept)).filter(Boolean);
  return when(shown.length, () => html`<div data-steady=${name}>${draw(shown)}</div>`);
}

/** Draws the page, and scrolls it so that the steady row under the pointer stays there when what is above it grows. */
export function keepingRowInPlace(draw) {
  const row = document.querySelector('[data-steady] tr:hover');
  const top = row?.getBoundingClientRect().top;
  draw();
  if (row?.isConnected) {
    scrollBy(0, row.getBoundingClientRect().top - top);
  }
}

/** The first few nodes, and the others on request. */
export function someNodes(name, names, most) {
  const state = remember(`unfold ${name}`);
  const rest = names.length - most;
  if (state.open && rest > 0) {
    return listing(name, names, (page) => html`<p class="names">${page.map(nodeLink)}</p>`, { size: 100 });
  }
  const links = names.slice(0, most).map((node, index) => html`${index > 0 ? ', ' : ''}${nodeLink(node)}`);
  const unfold = () => update(state, { open: true });
  const more = () => html` <button type="button" class="link" @click=${unfold}>and ${number(rest)} more</button>`;
  return html`${links}${when(rest > 0, more)}`;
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

const valuesOf = (item) =>
  item && typeof item === 'object' ? Object.values(item).map(valuesOf).join(' ') : String(item ?? '');

function controls(name, state, { skipped, shown, total, next }) {
  const back = () => update(state, { pages: state.pages.slice(0, -1) });
  const forward = () => next && update(state, { pages: [...state.pages, next] });
  const turning = () => html`
    <button type="button" aria-disabled=${skipped === 0} @click=${back}>Previous</button>
    <button type="button" aria-disabled=${!next} @click=${forward}>Next</button>`;
  const range = shown ? `${number(skipped + 1)}–${number(skipped + shown)} of ` : '';
  return html`
    <div class="toolbar controls">
      <input aria-label="Filter ${name}" placeholder="Filter" .value=${live(state.filter)}
        @keydown=${(event) => event.key === 'Enter' && event.preventDefault()}
        @input=${({ target }) => update(state, { filter: target.value, pages: [] })}>
      <span class="quiet wide">${range}${number(total)}</span>
      ${when(next || skipped > 0, turning)}
    </div>`;
}
