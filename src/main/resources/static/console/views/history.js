// What each cause has cost, and the fleet at a past moment.

import { fleet, naturally } from '../data/feed.js';
import { watch, watchList } from '../data/queries.js';
import { guard, html } from '../lit.js';
import { amend, remember, update } from '../page.js';
import { card, count, loading, nodeLink, number, quiet, when } from '../parts/basics.js';
import { choice, field } from '../parts/fields.js';
import { holdBars } from '../parts/holds.js';
import { listing, pagedTable } from '../parts/lists.js';
import { legend, tileMap } from '../parts/tiles.js';
import { keyAndValue, STATES, spell, strongestFirst } from '../taints.js';
import { duration, iso, localField, now, onTheClock } from '../time.js';

const RANGES = [
  ['1', 'the last day'],
  ['7', 'the last week'],
  ['30', 'the last 30 days'],
  ['365', 'the last year'],
];
const CAUSES = [
  ['key', 'taint'],
  ['holder', 'holder'],
  ['node', 'node'],
];
/** The history has only holds that were in force. */
const PAST_STATES = Object.fromEntries(Object.entries(STATES).filter(([state]) => state !== 'Planned'));

export function historyView(_names, query) {
  const at = localField(Date.parse(query.get('at')) || now());
  const state = remember('history', () => ({ openedAt: now(), days: '30', groupBy: 'key', at }));
  return html`<h1>History</h1>${downtime(state)}${pastFleet(state)}`;
}

function downtime(state) {
  const { groupBy, days, openedAt } = state;
  const rows = watch('reports/downtime', { groupBy, since: iso(openedAt - days * 86_400_000) }).data?.items;
  const choices = html`
    <div class="toolbar">
      ${choice('In', RANGES, days, (chosen) => update(state, { days: chosen }))}
      ${choice('By', CAUSES, groupBy, (chosen) => update(state, { groupBy: chosen }))}
    </div>`;
  return card('Downtime by cause', choices, rows ? chart(rows, groupBy) : loading());
}

function chart(rows, groupBy) {
  const longest = rows.reduce((most, row) => Math.max(most, row.nodeSeconds), 1);
  const bar = ({ nodeSeconds }) => html`
    <div class="measure">
      <div class="bar" .style=${`--at: ${(80 * nodeSeconds) / longest}%`}></div>
      <b class="unbroken">${duration(nodeSeconds)}</b>
    </div>`;
  const columns = {
    Cause: ({ name }) => (groupBy === 'node' ? nodeLink(name) : name),
    'Time that nodes were closed': bar,
    Holds: ({ holds }) => number(holds),
    Evictions: ({ evictions }) => number(evictions),
  };
  return pagedTable('causes', rows, columns, { size: 10, empty: 'No node was closed in this time.' });
}

function pastFleet(state) {
  const { nodes } = fleet;
  const holds = state.at && watchList('holds', { at: iso(state.at) }).data?.items;
  const also = (at) => amend('history', { at: at && iso(at) });
  const content = html`
    <div class="toolbar">${field('Moment', state, 'at', { type: 'datetime-local', also })}</div>
    ${when(holds && nodes, () => fleetAt(state.at, holds, nodes))}`;
  return card('The fleet at a past moment', content);
}

function fleetAt(time, holds, nodes) {
  const nodesOf = (some) => new Set(some.map(({ node }) => node)).size;
  const closed = nodesOf(holds.filter(({ device, effect }) => !device && effect !== 'PreferNoSchedule'));
  const tally = `${count(closed, 'node')} closed, and ${number(nodesOf(holds) - closed)} more with a lesser taint.`;
  const marked = Math.min(now(), Date.parse(time));
  const lead = marked < Date.parse(time) ? 'That moment has yet to come. If nothing changes' : `On ${onTheClock(time)}`;
  return html`
    <p role="status">${lead}: ${tally}</p>
    ${guard([holds, nodes], () => map(holds, nodes, Date.parse(time)))}
    ${quiet('A node that has since been deleted shows only if it had a taint.')}
    ${when(holds.length, () => listing('holds', holds, (page) => holdBars(page, { withNodes: true, marked })))}`;
}

function map(holds, nodes, time) {
  const holdsByNode = Map.groupBy(holds, ({ node }) => node);
  const registered = nodes.filter(({ createdAt }) => Date.parse(createdAt) <= time).map(({ name }) => name);
  const names = [...new Set([...registered, ...holdsByNode.keys()])].sort(naturally);
  const tiles = names.map((name) => tile(name, holdsByNode.get(name)));
  const byState = Map.groupBy(tiles, ({ state }) => state);
  return [legend(PAST_STATES, tiles.length, (state) => byState.get(state)?.length ?? 0), tileMap(STATES, tiles)];
}

function tile(name, holds) {
  if (!holds) {
    return { name, state: 'None', note: 'no taints', title: 'no taints' };
  }
  const [strongest] = strongestFirst(holds.filter(({ device }) => !device));
  const note = keyAndValue(strongest ?? holds[0]);
  return { name, state: strongest?.effect ?? 'Device', note, title: holds.map(spell).join(', ') };
}
