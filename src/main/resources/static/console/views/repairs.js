// The nodes of all standing drains: which are in repair and why, what their test said, and which keep coming back.

import { path } from '../data/api.js';
import { fleet } from '../data/feed.js';
import { watchList } from '../data/queries.js';
import { html } from '../lit.js';
import { card, drainLink, loading, nodeLink, number, quiet, when } from '../parts/basics.js';
import { failedFirst, isFoundBy, nodeActions, stateCell, testCell, waitCell } from '../parts/drain-nodes.js';
import { situation } from '../parts/drains.js';
import { pagedTable, someNodes, steady } from '../parts/lists.js';
import { taintsOf } from '../taints.js';
import { moment } from '../time.js';

const NODE = { Node: ({ name }) => nodeLink(name) };
const RETURNING_COLUMNS = {
  ...NODE,
  Times: (node) => number(timesInRepair(node)),
  'Last repaired': ({ repairedAt }) => moment(repairedAt.at(-1)),
  'Latest cause': causeCell,
  State: stateCell,
};

const timesInRepair = ({ state, repairedAt = [] }) => repairedAt.length + (state === 'Done' ? 0 : 1);

export function repairsView() {
  const drains = watchList('drains').data?.items.filter(({ trigger }) => trigger);
  const none = () =>
    quiet('No drain has a trigger. One that has takes each node through repair as its fault is reported.');
  return html`<h1>Repairs</h1>${drains ? (drains.length ? drains.map(repairsOf) : none()) : loading()}`;
}

function repairsOf(drain) {
  const nodes = watchList(path`drains/${drain.name}/nodes`).data?.items;
  const about = html`<p>${situation(drain)}. ${drainLink(drain.name)} takes nodes that get ${drain.trigger.keys.join(' or ')}.</p>`;
  return card(
    `Drain ${drain.name}`,
    about,
    nodes ? [inRepair(drain, nodes), stillTainted(drain, nodes), returning(drain, nodes)] : loading(),
  );
}

function inRepair(drain, nodes) {
  const columns = {
    ...NODE,
    Actions: (node) => nodeActions(drain, node),
    State: (node) => html`${stateCell(node)}<br><small>${waitCell(node) || ''}</small>`,
    Cause: causeCell,
    Test: testCell,
  };
  const open = failedFirst(nodes.filter(({ state }) => state !== 'Done'));
  return [
    steady(drain.name, nodes, open, (rows) => pagedTable(`nodes in ${drain.name}`, rows, columns, { isFoundBy })),
    when(open.length === 0, () => quiet('No node is in repair.')),
  ];
}

/** A drain releases only its own holds, so the one that brought a node in may outlast its repair. */
function stillTainted({ name: drain, trigger }, nodes) {
  const hasFault = (node) => node && taintsOf(node).some(({ key }) => trigger.keys.includes(key));
  const names = nodes
    .filter(({ name, state }) => state === 'Done' && hasFault(fleet.byName.get(name)))
    .map(({ name }) => name);
  const notice = () =>
    html`<div class="banner">Done, but the fault’s own taint is still held: ${someNodes(`tainted after ${drain}`, names, 5)}</div>`;
  return when(names.length, notice);
}

function returning(drain, nodes) {
  const again = nodes.filter((node) => timesInRepair(node) > 1);
  again.sort((one, other) => timesInRepair(other) - timesInRepair(one));
  const list = () => html`
    <h3>They keep coming back</h3>
    ${pagedTable(`returning nodes of ${drain.name}`, again, RETURNING_COLUMNS, { size: 10 })}`;
  return when(again.length, list);
}

function causeCell({ cause }) {
  return when(cause, () => {
    const { key, device, reason, holder } = cause;
    return html`<code>${key}</code>${device && ` on ${device.name}`}<br><small>${reason ?? holder}</small>`;
  });
}
