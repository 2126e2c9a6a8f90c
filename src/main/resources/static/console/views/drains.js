// All drains, and the maintenance windows that have yet to start.

import { fleet } from '../data/feed.js';
import { watchList } from '../data/queries.js';
import { html } from '../lit.js';
import { card, drainLink, loading, nodeLink } from '../parts/basics.js';
import { progress, situation } from '../parts/drains.js';
import { pagedTable } from '../parts/lists.js';
import { chip, holdsOf, isPlanned } from '../taints.js';
import { moment } from '../time.js';

const DRAIN_COLUMNS = {
  Drain: ({ name }) => drainLink(name),
  State: situation,
  'Next opens': ({ nextOpening }) => nextOpening && moment(nextOpening),
  Reason: ({ reason }) => reason,
  Progress: progress,
};
const WINDOW_COLUMNS = {
  Starts: ({ startsAt }) => moment(startsAt),
  Node: ({ node }) => nodeLink(node),
  Taint: chip,
  Holder: ({ holder }) => holder,
  Reason: ({ reason }) => reason,
};

export function drainsView() {
  return html`
    <div class="toolbar">
      <h1>Drains</h1>
      <a class="button" href="#/taint">Plan a window…</a>
      <a class="button primary" href="#/plan-drain">Plan a drain…</a>
    </div>
    ${card('Drains', drainTable())}
    ${card('Planned windows', windowTable())}`;
}

function drainTable() {
  const drains = watchList('drains').data?.items;
  const empty = 'None. A drain takes nodes through maintenance, a few at a time.';
  return drains ? pagedTable('drains', drains, DRAIN_COLUMNS, { empty }) : loading();
}

function windowTable() {
  const holdsOn = (node) => holdsOf(node.taints).map((hold) => ({ ...hold, node: node.name }));
  const windows = (fleet.nodes ?? []).flatMap(holdsOn).filter(isPlanned);
  windows.sort((one, other) => Date.parse(one.startsAt) - Date.parse(other.startsAt));
  return pagedTable('windows', windows, WINDOW_COLUMNS, { empty: 'None. A window is a taint that starts later.' });
}
