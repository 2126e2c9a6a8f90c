// What the console says of a connected Kubernetes cluster.

import { watch } from '../data/queries.js';
import { html } from '../lit.js';
import { moment } from '../time.js';
import { count, readable, when } from './basics.js';
import { pagedTable } from './lists.js';

const FAULT_COLUMNS = {
  Object: ({ kind, namespace, name }) => `${kind} ${namespace ? `${namespace}/` : ''}${name}`,
  Why: ({ detail }) => readable(detail),
};

function connected() {
  const cluster = watch('cluster').data;
  return cluster?.mode === 'off' ? undefined : cluster;
}

export function clusterStatus() {
  const cluster = connected();
  return when(cluster, () => {
    const { mode, lastSyncedAt } = cluster;
    return html`
      <span id="cluster" class=${cluster.connected ? 'quiet' : 'bad'}>
        Cluster: ${mode}${cluster.connected ? '' : ', not connected'},
        ${lastSyncedAt ? html`synced ${moment(lastSyncedAt)}` : 'never synced'}
      </span>`;
  });
}

export function clusterTrouble() {
  const { connected: isUp, lastError, untranslated = [], refused = [] } = connected() ?? { connected: true };
  const outage = () => html`
    <p class="problem" role="alert"><strong>The cluster’s copy is out of date.</strong> ${lastError}</p>`;
  const faults = (items, noun, fate) => html`
    <details class="banner">
      <summary>${count(items.length, noun)} ${fate}</summary>
      ${pagedTable(`cluster ${noun}s`, items, FAULT_COLUMNS, { size: 5 })}
    </details>`;
  return [
    when(!isUp, outage),
    when(refused.length, () => faults(refused, 'call', 'that the cluster refuses')),
    when(untranslated.length, () => faults(untranslated, 'object', 'of the cluster that taintd cannot read')),
  ];
}

export function whoEndsAMirroredPod() {
  return connected()?.mode === 'act'
    ? 'Its cluster. Once it is due, taintd asks the cluster to evict it.'
    : 'Its cluster. taintd only shows when it would be due, and does not end it.';
}
