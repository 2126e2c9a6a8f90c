// All drains, and the maintenance windows that have yet to start.

import { fleet } from '../data/feed.js';
import { watchList } from '../data/queries.js';
import { html } from '../lit.js';
import { card, drainLink, nodeLink, quiet } from '../parts/basics.js';
import { progress } from '../parts/drains.js';
import { listing, table } from '../parts/lists.js';
import { chip, holdsOf, isPlanned } from '../taints.js';
import { moment } from '../time.js';

const DRAIN_COLUMNS = { Drain: ({ name }) => drainLink(name), Phase: ({ phase }) => phase, Reason: ({ reason }) => reason, Progress: progress };
const WINDOW_COLUMNS = {
  Starts: ({ startsAt }) => moment(startsAt), Node: ({ node }) => nodeLink(node), Taint: chip, Holder: ({ holder }) => holder, Reason: ({ reason }) => reason,
};

export function drainsView() {
  const drains = watchList('drains').data?.items;
  const windows = (fleet.nodes ?? [])
    .flatMap((node) => holdsOf(node.taints).filter(isPlanned).map((hold) => ({ ...hold, node: node.name })))
    .sort((one, other) => Date.parse(one.startsAt) - Date.parse(other.startsAt));
  return html`
    <div class="toolbar"><h1>Drains</h1><a class="button" href="#/taint">Plan a window…</a><a class="button primary" href="#/plan-drain">Plan a drain…</a></div>
    ${card('Drains', drains
      ? listing('drains', drains, (page) => table(DRAIN_COLUMNS, page), { empty: 'None. A drain takes nodes through maintenance, a few at a time.' })
      : quiet('Loading…'))}
    ${card('Planned windows', listing('windows', windows, (page) => table(WINDOW_COLUMNS, page), { empty: 'None. A window is a taint that starts later.' }))}`;
}
