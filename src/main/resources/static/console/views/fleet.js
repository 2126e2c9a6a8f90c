// Every node as a tile, grouped by a label, and one search for nodes and pods.

import { fleet, naturally } from '../data/feed.js';
import { watch } from '../data/queries.js';
import { findNodes, wordsOf } from '../data/search.js';
import { token } from '../data/token.js';
import { guard, html, live, repeat } from '../lit.js';
import { address, amend } from '../page.js';
import { card, copyable, count, loading, number, quiet, when } from '../parts/basics.js';
import { choice } from '../parts/fields.js';
import { NO_POD_FOUND, podList, table } from '../parts/lists.js';
import { COUNTDOWN_COLUMNS, POD_COLUMNS } from '../parts/pods.js';
import { legend, tileMap } from '../parts/tiles.js';
import { isPlanned, keyAndValue, nodeState, STATES, spell, strongestFirst, taintsOf } from '../taints.js';

const MOST_GROUPS = 500;
/** With more groups, they stand side by side, and those with closed nodes come first. */
const FEW_GROUPS = 12;
const NEXT_EVICTIONS = 5;
const LIVING = ['Pending', 'Bound'];
const USUAL_GROUPS = ['pool', 'topology.kubernetes.io/zone', 'zone'];

const labelsOfFleet = new WeakMap();

export function fleetView(_names, query) {
  const { nodes } = fleet;
  const q = query.get('q') ?? '';
  const keys = nodes ? groupingLabels(nodes) : [];
  const by = query.get('by') ?? USUAL_GROUPS.find((key) => keys.includes(key)) ?? '-';
  const groupings = [...new Set(['-', ...keys, by])].map((key) => [key, key === '-' ? 'nothing' : key]);
  const choose = (changes) => amend('fleet', { q, by: query.get('by'), ...changes });
  // A maintenance window opens without an event.
  const planned = nodes?.flatMap(taintsOf).filter(isPlanned).length;
  return html`
    <div class="toolbar">
      <h1>Fleet</h1>
      <label>Search <input type="search" placeholder="node, pod, label=value, taint or holder" .value=${live(q)}
        @input=${({ target }) => choose({ q: target.value })}></label>
      ${choice('Group by', groupings, by, (key) => choose({ by: key }))}
      <a class="button" href=${address('taint', { q })}>Taint…</a>
      <a class="button" href=${address('plan-drain', { q })}>Drain…</a>
    </div>
    ${when(!nodes, loading)}
    ${when(nodes?.length === 0, firstSteps)}
    ${when(nodes?.length, () => guard([nodes, q, by, planned], () => groups(findNodes(nodes, q), by)))}
    ${q.trim() ? matchingPods(q) : nextEvictions()}`;
}

function groups(nodes, label) {
  if (nodes.length === 0) {
    return quiet('No node matches this search.');
  }
  const all = [...Map.groupBy(nodes, (node) => groupTitle(node, label))].map(([title, members]) => ({
    title,
    members,
    evicting: members.filter((node) => nodeState(node) === 'NoExecute').length,
    closed: members.filter((node) => ['NoExecute', 'NoSchedule'].includes(nodeState(node))).length,
  }));
  const areMany = all.length > FEW_GROUPS;
  const worse = (one, other) => areMany && (other.evicting - one.evicting || other.closed - one.closed);
  all.sort((one, other) => worse(one, other) || naturally(one.title, other.title));
  const byState = Map.groupBy(nodes, nodeState);
  const group = ({ title, members, closed }) => html`
    <details open>
      <summary>
        <h2>${title}</h2>
        <span class="quiet">${count(members.length, 'node')}${closed ? `, ${number(closed)} closed` : ''}</span>
      </summary>
      ${tileMap(STATES, members.map(tile), nodes.length)}
    </details>`;
  return html`
    ${legend(STATES, nodes.length, (state) => byState.get(state)?.length ?? 0)}
    <div class="groups ${areMany ? 'many' : ''}">${repeat(all, ({ title }) => title, group)}</div>`;
}

function groupTitle({ labels }, label) {
  if (label === '-') {
    return 'All nodes';
  }
  return Object.hasOwn(labels, label) ? `${label}=${labels[label]}` : `without ${label}`;
}

function tile(node) {
  const taints = strongestFirst(node.taints);
  const devices = node.devices.filter((device) => device.taints.length).length;
  const others = taints.length - 1 + devices;
  const rest = devices ? count(devices, 'tainted device') : 'no taints';
  return {
    name: node.name,
    state: nodeState(node),
    note: taints.length ? keyAndValue(taints[0]).replace(/^.*\//, '') + (others ? ` +${others}` : '') : rest,
    title: [...taints.map(spell), ...(devices || !taints.length ? [rest] : [])].join(', '),
  };
}

/** Without those that differ on nearly every node of a large fleet, such as the host name. */
function groupingLabels(nodes) {
  if (!labelsOfFleet.has(nodes)) {
    const labels = nodes.flatMap((node) => Object.entries(node.labels));
    const byKey = Map.groupBy(labels, ([key]) => key);
    const hasFewValues = (key) => new Set(byKey.get(key).map(([, value]) => value)).size <= MOST_GROUPS;
    labelsOfFleet.set(nodes, [...byKey.keys()].filter(hasFewValues).sort());
  }
  return labelsOfFleet.get(nodes);
}

function matchingPods(find) {
  const list = (name, phase) => podList(name, 'pods', { find, phase }, POD_COLUMNS, NO_POD_FOUND);
  const living = list('pods', LIVING);
  const ended = list('ended pods', ['Evicted', 'Finished']);
  return [
    when(living.total > 1 && wordsOf(find).length === 1, () => namedExactly(find.trim())),
    card('Pods', living.content),
    when(ended.matters, () => card('Ended pods', ended.content)),
  ];
}

function namedExactly(word) {
  const [name, namespace] = word.split('/').reverse();
  const pods = watch('pods', { name, phase: LIVING, limit: 25 }).data?.items ?? [];
  const named = name ? pods.filter((pod) => !namespace || pod.namespace === namespace) : [];
  return when(named.length, () => card('With exactly this name', table(POD_COLUMNS, named)));
}

function nextEvictions() {
  const { items = [], total = 0 } = watch('evictions', { due: false, count: true, limit: NEXT_EVICTIONS }).data ?? {};
  const due = watch('evictions', { due: true, count: true, limit: 1 }).data?.total;
  const andDue = due ? `, and ${number(due)} due or held back` : '';
  const content = () => html`
    ${when(total, () => table(COUNTDOWN_COLUMNS, items))}
    <a href="#/countdowns">${number(total)} counting down${andDue}</a>`;
  return when(total || due, () => card('Next to go', content()));
}

function firstSteps() {
  const api = new URL('v1', document.baseURI);
  const curl = token() ? 'curl -H "Authorization: Bearer $TOKEN"' : 'curl';
  const steps = html`
    <p>Register one. It appears here at once.</p>
    ${copyable(`${curl} ${api}/nodes -d '{"name": "gpu-1", "labels": {"pool": "gpu"}}'`)}
    <p>Or copy the nodes of a Kubernetes cluster:</p>
    ${copyable(`kubectl get nodes -o yaml | ${curl} ${api}/manifests --data-binary @-`)}
    <p>
      To look around first, start taintd with <code>--taintd.demo=true</code> or take the
      <a href="swagger-ui/index.html">tour of the API</a>.
    </p>`;
  return card('No nodes yet', steps);
}
