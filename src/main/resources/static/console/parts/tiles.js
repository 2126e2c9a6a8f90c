// Nodes as a map of tiles, each marked by a state.

import { guard, html, repeat } from '../lit.js';
import { count, number } from './basics.js';

/** With more, tiles shrink to their symbol. */
const MOST_NAMED = 300;

/** @param states by name, each with its `symbol` and `label` */
export function legend(states, total, amountOf) {
  const entry = ([state, { symbol, label }]) => html`
    <li data-state=${state}>
      <span class="symbol" aria-hidden="true">${symbol}</span><b>${number(amountOf(state))}</b> ${label}
    </li>`;
  return html`<ul class="legend"><li><b>${count(total, 'node')}</b></li>${Object.entries(states).map(entry)}</ul>`;
}

/**
 * One stop for the Tab key, within which the arrow keys move.
 *
 * @param tiles each with a node's `name`, its `state`, a short `note` and a longer `title`
 * @param total how many the whole page has
 */
export function tileMap(states, tiles, total = tiles.length) {
  const link = ({ name, state, note, title }, isFirst) => html`
    <a class="tile" href="#/nodes/${name}" data-state=${state} tabindex=${isFirst ? 0 : -1}
      title="${name}: ${title}" aria-label="${name}: ${title}"
      ><span class="symbol">${states[state].symbol}</span><b>${name}</b><small>${note}</small></a>`;
  const drawn = (tile, index) => guard([tile.state, tile.note, tile.title, index === 0], () => link(tile, index === 0));
  const links = repeat(tiles, ({ name }) => name, drawn);
  return html`<div class="tiles ${total > MOST_NAMED ? 'dense' : ''}" @keydown=${move}>${links}</div>`;
}

function move(event) {
  const tiles = [...event.currentTarget.children];
  const row = getComputedStyle(event.currentTarget).gridTemplateColumns.split(' ').length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
  if (step) {
    event.preventDefault();
    tiles[tiles.indexOf(event.target) + step]?.focus();
  }
}
