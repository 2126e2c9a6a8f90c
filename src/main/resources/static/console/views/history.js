// What each cause has cost, and the fleet at a past moment.

import { naturally } from '../data/feed.js';
import { watch, watchList } from '../data/queries.js';
import { guard, html } from '../lit.js';
import { remember, update } from '../page.js';
import { card, count, nodeLink, number, quiet, when } from '../parts/basics.js';
import { choice, field } from '../parts/fields.js';
import { holdBars } from '../parts/holds.js';
import { listing, table } from '../parts/lists.js';
import { tileMap } from '../parts/tiles.js';
import { STATES, keyAndValue, spell, strongestFirst } from '../taints.js';
import { duration, iso, localField, now, onTheClock } from '../time.js';

const RANGES = [['1', 'the last day'], ['7', 'the last week'], ['30', 'the last 30 days'], ['365', 'the last year']];
const CAUSES = [['key', 'taint'], ['holder', 'holder'], ['node', 'node']];

export function historyView() {
  const state = remember('history', () => ({ openedAt: now(), days: '30', groupBy: 'key', at: localField(now()) }));
  return html`<h1>History</h1>${downtime(state)}${pastFleet(state)}`;
}

function downtime(state) {
  const rows = watch('reports/downtime', { groupBy: state.groupBy, since: iso(state.openedAt - state.days * 86_400_000) }).data?.items;
  const longest = rows?.reduce((most, row) => Math.max(most, row.nodeSeconds), 1);
  const columns = {
    Cause: ({ name }) => (state.groupBy === 'node' ? nodeLink(name) : name),
    'Time that nodes were closed': ({ nodeSeconds }) =>
      html`<div class="measure"><div class="bar" .style=${`--at: ${(80 * nodeSeconds) / longest}%`}></div><b class="unbroken">${duration(nodeSeconds)}</b></div>`,
    Holds: ({ holds }) => number(holds),
    Evictions: ({ evictions }) => number(evictions),
  };
  return card('Downtime by cause',
    html`<div class="toolbar">
      ${choice('In', RANGES, state.days, (days) => update(state, { days }))}${choice('By', CAUSES, state.groupBy, (groupBy) => update(state, { groupBy }))}
    </div>`,
    rows ? listing('causes', rows, (page) => table(columns, page), { size: 10, empty: 'No node was closed in this time.' }) : quiet('Loading…'));
}

function pastFleet(state) {
  const holds = state.at && watchList('holds', { at: iso(state.at) }).data?.items;
  return card('The fleet at a past moment',
    html`<div class="toolbar">${field('Moment', state, 'at', { type: 'datetime-local' })}</div>`,
    when(holds, () => html`
      <p role="status">${count(new Set(holds.map(({ node }) => node)).size, 'node')} had a taint on ${onTheClock(state.at)}.</p>
      ${when(holds.length, () => [guard([holds], () => map(holds)), listing('holds', holds, (page) => holdBars(page, { withNodes: true }))])}`));
}

function map(holds) {
  const tiles = [...Map.groupBy(holds, ({ node }) => node)].map(([name, all]) => {
    const [strongest] = strongestFirst(all.filter(({ device }) => !device));
    return { name, state: strongest?.effect ?? 'Device', note: keyAndValue(strongest ?? all[0]), title: all.map(spell).join(', ') };
  });
  return tileMap(STATES, tiles.sort((one, other) => naturally(one.name, other.name)));
}
