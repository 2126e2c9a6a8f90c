// One node: its taints and their holds, its devices, its pods and its history.

import { call, get, list, path } from '../api.js';
import { h, region } from '../dom.js';
import { keepFresh } from '../feed.js';
import { card, errorArea, podName, quiet, table } from '../parts.js';
import { chip, spell, strongestFirst } from '../taints.js';
import { moment } from '../time.js';
import { nodeHistory } from './history.js';

export function nodeView({ name, signal }) {
  const loading = errorArea();
  const releasing = errorArea();
  const history = nodeHistory(name, signal);
  const facts = region(factList);
  const taints = region((held) => card('Taints', held.length ? holdTable(held, release) : quiet('None.')));
  const devices = region(deviceCard);
  const pods = region(podCard);

  function release({ key, effect }, holder) {
    if (confirm(`Release ${holder}’s hold on ${key}:${effect}?`)) {
      releasing.attempt(() => call('DELETE', path`nodes/${name}/taints`, { query: { key, effect, holder } }));
    }
  }

  const concernsIt = (event) => event.subject === name || event.data.pod?.nodeName === name;
  keepFresh(signal, concernsIt, () => loading.attempt(async () => {
    const [node, bound, stopping] = await Promise.all([
      get(path`nodes/${name}`, {}, signal),
      list('pods', { nodeName: name, phase: 'Bound' }, signal),
      list('pods', { nodeName: name, stopping: true }, signal),
    ]);
    const present = [...stopping.items, ...bound.items];
    facts.show(node);
    taints.show(node.taints);
    devices.show(node.devices.map((device) => ({ device, user: present.find((pod) => uses(pod, device)) })));
    pods.show(present);
    await history.refresh();
  }));

  return [
    h('div', { class: 'toolbar' },
      h('h1', {}, name ?? 'Node'),
      h('a', { class: 'button', href: `#/taint?${new URLSearchParams({ node: name })}` }, 'Taint this node…')),
    [loading, facts, releasing, taints, devices, pods, history].map((part) => part.element),
  ];
}

function factList({ labels, capacity, conditions, heartbeatTimeoutSeconds, noExecuteWithheld }) {
  const pairs = (map) => Object.entries(map).map(([key, value]) => h('span', { class: 'chip' }, `${key}=${value}`));
  const fact = (term, parts) => parts.length > 0 && [h('dt', {}, term), h('dd', {}, parts)];
  const health = heartbeatTimeoutSeconds && conditions
    ? [h('span', {}, `${conditions.state}, began `, moment(conditions.since)), noExecuteWithheld]
    : [];
  return h('dl', {}, fact('Labels', pairs(labels)), fact('Capacity', pairs(capacity)), fact('Health', health));
}

function holdTable(taints, release) {
  const holds = strongestFirst(taints).flatMap((taint) => taint.holds.map((hold) => ({ taint, hold })));
  return table(['Taint', 'Holder', 'Reason', 'Since', 'Expires', 'Action'], holds, ({ taint, hold }) => [
    chip(taint),
    hold.holder,
    hold.reason,
    hold.startsAt ? ['starts ', moment(hold.startsAt)] : moment(hold.since),
    hold.expiresAt ? moment(hold.expiresAt) : 'never',
    !isTaintdsOwn(hold) &&
      h('button', { 'aria-label': `Release ${hold.holder}’s hold on ${spell(taint)}`, click: () => release(taint, hold.holder) }, 'Release'),
  ], Infinity);
}

/** Those of node health and of rules, which nobody else may release. */
const isTaintdsOwn = ({ holder }) => holder === 'taintd' || holder.startsWith('taintd/');

const uses = (pod, { name, driver, pool }) =>
  pod.devices.some((held) => held.name === name && held.driver === driver && held.pool === pool);

function deviceCard(devices) {
  const heldTaint = (taint) => h('div', {}, chip(taint), taint.holds.map(({ holder, reason, expiresAt }) =>
    h('span', { class: 'quiet' }, ` ${holder}`, reason && `: ${reason}`, expiresAt && [', expires ', moment(expiresAt)])));
  return devices.length > 0 && card('Devices', table(['Device', 'Driver', 'Used by', 'Taints'], devices, ({ device, user }) => [
    device.name,
    device.driver,
    user ? podName(user) : 'free',
    device.taints.map(heldTaint),
  ]));
}

function podCard(pods) {
  return card('Pods', pods.length === 0 ? quiet('None.') : table(['Pod', 'Requests', 'Bound', 'Eviction'], pods, (pod) => [
    podName(pod),
    Object.entries(pod.requests).map(([resource, amount]) => `${resource}=${amount}`).join(' '),
    pod.boundAt && moment(pod.boundAt),
    outlook(pod),
  ]));
}

function outlook({ stopping, evictAt, heldBy }) {
  if (stopping) {
    return 'evicted, still stopping';
  }
  return evictAt ? [h('b', {}, moment(evictAt)), heldBy && ` (held back: ${heldBy})`] : 'none due';
}
