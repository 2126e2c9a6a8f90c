// One node: its holds, devices and pods, and its history, which outlives it.

import { change } from '../data/actions.js';
import { call, path } from '../data/api.js';
import { watch, watchList } from '../data/queries.js';
import { html } from '../lit.js';
import { address, remember, update } from '../page.js';
import { banner, card, drainLink, facts, loading, pairs, podLink, question, when } from '../parts/basics.js';
import { eventCard } from '../parts/events.js';
import { holdBars } from '../parts/holds.js';
import { listing, newest, pagedTable, podList } from '../parts/lists.js';
import { fate } from '../parts/pods.js';
import { problemBox } from '../parts/problems.js';
import { chip, holdsOf, isPlanned, spell, strongestFirst } from '../taints.js';
import { moment } from '../time.js';

const POD_COLUMNS = { Pod: podLink, Requests: (pod) => pairs(pod.requests), State: fate };
const HOLD_COLUMNS = {
  Taint: chip,
  Holder: (hold) => hold.holder,
  Reason: (hold) => hold.reason,
  Since: (hold) => (isPlanned(hold) ? html`starts ${moment(hold.startsAt)}` : moment(hold.startsAt ?? hold.since)),
  Expires: (hold) => (hold.expiresAt ? moment(hold.expiresAt) : 'never'),
};

/** Those of node health, rules and drains, which nobody else may change. */
const isTaintdsOwn = ({ holder }) => holder === 'taintd' || holder.startsWith('taintd/');

export function nodeView([name]) {
  const { data: node, missing } = watch(path`nodes/${name}`);
  const links = () => html`
    <a class="button" href=${address('taint', { node: name })}>Taint or plan a window…</a>
    <a class="button" href=${address('plan-drain', { node: name })}>Drain…</a>`;
  return html`
    <div class="toolbar"><h1>${name}</h1>${when(node, links)}</div>
    ${when(missing, () => banner('No node has this name now. What is remembered of it follows.'))}
    ${when(node, () => [factList(node), taintCard(node), deviceCard(node), podCard(node)])}
    ${historyCard(name)}
    ${eventCard({ node: name })}`;
}

function factList({ labels, capacity, conditions, heartbeatTimeoutSeconds, noExecuteWithheld, drains = [] }) {
  const health = ({ state, since }) => html`<span>${state}, began ${moment(since)}</span> ${noExecuteWithheld}`;
  return facts({
    Labels: pairs(labels),
    Capacity: pairs(capacity),
    Health: heartbeatTimeoutSeconds && conditions && health(conditions),
    Drains: drains.map(({ drain, state }) => html`<span>${state} in ${drainLink(drain)}</span>`),
  });
}

function taintCard(node) {
  const columns = { ...HOLD_COLUMNS, Actions: (hold) => when(!isTaintdsOwn(hold), () => holdActions(node, hold)) };
  return card('Taints', pagedTable('taints', holdsOf(strongestFirst(node.taints)), columns));
}

/** A change goes through the Taint view, which previews it. */
function holdActions(node, hold) {
  const { key, effect, holder } = hold;
  const link = (action, text) => html`
    <a class="button" aria-label="${text} ${holder}’s hold on ${spell(hold)}"
      href=${address('taint', { node: node.name, [action]: `${key}:${effect}`, holder })}>${text}…</a>`;
  const [edit, release] = isPlanned(hold) ? ['Move', 'Cancel'] : ['Edit', 'Release'];
  return html`<span class="actions">${link('edit', edit)} ${link('release', release)}</span>`;
}

function deviceCard(node) {
  return when(node.devices.length, () => card('Devices', deviceTable(node), deviceHolds(node)));
}

function deviceTable({ name: nodeName, devices }) {
  const podsThat = (which) => watchList('pods', { nodeName, ...which }).data?.items;
  const pods = [podsThat({ phase: 'Bound' }), podsThat({ stopping: true })];
  const seesAll = pods.every(Boolean) && seesAllPods();
  function userOf({ name, driver, pool }) {
    const isIt = (held) => held.name === name && held.driver === driver && held.pool === pool;
    const user = pods.flat().find((pod) => pod?.devices.some(isIt));
    return user ? podLink(user) : seesAll ? 'free' : 'no pod that you can see';
  }
  const columns = { Device: ({ name }) => name, Driver: ({ driver }) => driver, 'Used by': userOf };
  return pagedTable('devices', devices, columns);
}

function deviceHolds(node) {
  const state = remember('devices');
  const stateOf = ({ device, key, effect, holder }) => remember(['release', device.name, key, effect, holder].join());
  const holds = node.devices.flatMap((device) => holdsOf(device.taints).map((hold) => ({ ...hold, device })));
  const button = (hold) => html`
    <button aria-busy=${Boolean(stateOf(hold).busy)} @click=${() => update(state, { asking: hold })}>Release…</button>
    ${problemBox(stateOf(hold).error)}`;
  const columns = {
    Device: ({ device }) => device.name,
    ...HOLD_COLUMNS,
    Actions: (hold) => when(!isTaintdsOwn(hold), () => button(hold)),
  };
  const dismiss = () => update(state, { asking: null });
  return [
    when(holds.length, () => pagedTable('device taints', holds, columns)),
    when(state.asking, () => askToRelease(node, state.asking, stateOf(state.asking), dismiss)),
  ];
}

function askToRelease(node, hold, state, dismiss) {
  const { device, key, effect, holder } = hold;
  const query = { driver: device.driver, pool: device.pool, key, effect, holder };
  const target = path`nodes/${node.name}/devices/${device.name}/taints`;
  const release = () => change(state, () => call('DELETE', target, { query }));
  const text = html`<p>Release ${holder}’s hold on ${spell(hold)} of ${device.name}?</p>`;
  return question(text, 'Release it', release, dismiss);
}

const seesAllPods = () => watch('whoami').data?.namespaces.length === 0;

function podCard({ name: nodeName }) {
  const bound = podList(
    'pods',
    'pods',
    { nodeName, phase: 'Bound' },
    POD_COLUMNS,
    seesAllPods() ? 'None.' : 'None that you can see.',
  );
  const stopping = podList('stopping pods', 'pods', { nodeName, stopping: true }, POD_COLUMNS);
  return card('Pods', [bound.content, when(stopping.matters, () => stopping.content)]);
}

function historyCard(node) {
  const { items, older } = newest('holds', 'holds', { node });
  const options = { empty: 'It has never had one.', older };
  return card('History of its taints', items ? listing('history', items, holdBars, options) : loading());
}
