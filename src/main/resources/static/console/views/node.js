// One node: its holds, devices and pods, and its history, which outlives it.

import { change } from '../data/actions.js';
import { call, path } from '../data/api.js';
import { watch, watchList } from '../data/queries.js';
import { html } from '../lit.js';
import { address, remember, update } from '../page.js';
import { card, drainLink, facts, pairs, podLink, problemBox, question, quiet, when } from '../parts/basics.js';
import { eventCard } from '../parts/events.js';
import { holdBars } from '../parts/holds.js';
import { listing, newest, podList, table } from '../parts/lists.js';
import { fate } from '../parts/pods.js';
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
  const { items: holds, loadMore } = newest('holds', 'holds', { node: name });
  return html`
    <div class="toolbar">
      <h1>${name}</h1>
      ${when(node, () => html`
        <a class="button" href=${address('taint', { node: name })}>Taint or plan a window…</a>
        <a class="button" href=${address('plan-drain', { node: name })}>Drain…</a>`)}
    </div>
    ${when(missing, () => html`<p class="banner">No node has this name now. What is remembered of it follows.</p>`)}
    ${when(node, () => [factList(node), taintCard(node), when(node.devices.length, () => deviceCard(node)), podCard(node)])}
    ${card('History of its taints', holds ? listing('history', holds, holdBars, { empty: 'It has never had one.', loadMore }) : quiet('Loading…'))}
    ${eventCard({ node: name })}`;
}

function factList({ labels, capacity, conditions, heartbeatTimeoutSeconds, noExecuteWithheld, drains = [] }) {
  return facts({
    Labels: pairs(labels),
    Capacity: pairs(capacity),
    Health: heartbeatTimeoutSeconds && conditions && html`<span>${conditions.state}, began ${moment(conditions.since)}</span> ${noExecuteWithheld}`,
    Drains: drains.map(({ drain, state }) => html`<span>${state} in ${drainLink(drain)}</span>`),
  });
}

/** A change goes through the Taint view, which previews it. */
function taintCard(node) {
  const actions = (hold) => when(!isTaintdsOwn(hold), () => {
    const link = (action, text) => html`<a class="button" aria-label="${text} ${hold.holder}’s hold on ${spell(hold)}"
      href=${address('taint', { node: node.name, [action]: `${hold.key}:${hold.effect}`, holder: hold.holder })}>${text}…</a>`;
    return html`<span class="actions">${link('edit', isPlanned(hold) ? 'Move' : 'Edit')} ${link('release', isPlanned(hold) ? 'Cancel' : 'Release')}</span>`;
  });
  return card('Taints', listing('taints', holdsOf(strongestFirst(node.taints)), (page) => table({ ...HOLD_COLUMNS, Actions: actions }, page)));
}

function deviceCard(node) {
  const state = remember('devices');
  const pods = [{ phase: 'Bound' }, { stopping: true }].map((which) => watchList('pods', { nodeName: node.name, ...which }).data?.items);
  const seesAll = pods.every(Boolean) && watch('whoami').data?.namespaces.length === 0;
  const userOf = ({ name, driver, pool }) => {
    const user = pods.flat().find((pod) => pod?.devices.some((held) => held.name === name && held.driver === driver && held.pool === pool));
    return user ? podLink(user) : seesAll ? 'free' : 'no pod that you can see';
  };
  const release = ({ device: { name, driver, pool }, key, effect, holder }) => change(state, () =>
    call('DELETE', path`nodes/${node.name}/devices/${name}/taints`, { query: { driver, pool, key, effect, holder } }));
  const holds = node.devices.flatMap((device) => holdsOf(device.taints).map((hold) => ({ ...hold, device })));
  const actions = (hold) => when(!isTaintdsOwn(hold), () => html`<button @click=${() => update(state, { asking: hold })}>Release…</button>`);
  const { asking } = state;
  return card('Devices',
    listing('devices', node.devices, (page) => table({ Device: ({ name }) => name, Driver: ({ driver }) => driver, 'Used by': userOf }, page)),
    when(holds.length, () => listing('device taints', holds, (page) => table({ Device: ({ device }) => device.name, ...HOLD_COLUMNS, Actions: actions }, page))),
    problemBox(state.error),
    when(asking, () => question(`Release ${asking.holder}’s hold on ${spell(asking)} of ${asking.device.name}?`, 'Release it',
      () => release(asking), () => update(state, { asking: null }))));
}

function podCard({ name: nodeName }) {
  const stopping = podList('stopping pods', 'pods', { nodeName, stopping: true }, POD_COLUMNS);
  return card('Pods', podList('pods', 'pods', { nodeName, phase: 'Bound' }, POD_COLUMNS).content, when(stopping.matters, () => stopping.content));
}
