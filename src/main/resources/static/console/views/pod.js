// One pod: where it runs and what will take it, or why it waits, or what ended it.

import { atFirst, attempt } from '../data/actions.js';
import { call, path, SLOW_MILLIS } from '../data/api.js';
import { watch, watchList } from '../data/queries.js';
import { html } from '../lit.js';
import { remember } from '../page.js';
import { banner, card, facts, nodeLink, pairs, podLink, warningList, when } from '../parts/basics.js';
import { whoEndsAMirroredPod } from '../parts/cluster.js';
import { eventCard } from '../parts/events.js';
import { pagedTable, table } from '../parts/lists.js';
import { cause, fate } from '../parts/pods.js';
import { problemBox } from '../parts/problems.js';
import { chip } from '../taints.js';
import { duration, moment } from '../time.js';
import { MOST_NODES, workloadCard } from './verdicts.js';

const MOST_FELLOWS = 2000;

const COUNTDOWN_COLUMNS = {
  Taint: ({ taint, device }) => html`${chip(taint)} ${device && `on ${device.name}`}`,
  Since: ({ since }) => moment(since),
  'Runs out': ({ evictAt }) => (evictAt ? moment(evictAt) : 'never'),
};
const TOLERATION_COLUMNS = {
  Key: ({ key }) => key ?? 'any',
  Value: ({ operator, value }) => (operator === 'Exists' ? 'any' : `${operator ?? 'Equal'} ${value ?? ''}`),
  Effect: ({ effect }) => effect ?? 'any',
  For: ({ tolerationSeconds }) => (tolerationSeconds === undefined ? 'ever' : duration(tolerationSeconds)),
};

export function podView([namespace, name], query) {
  const { data: named, missing } = watch(path`namespaces/${namespace}/pods/${name}`);
  const uid = query.get('uid');
  const replaced = named && uid && named.uid !== uid;
  const pod = replaced ? earlierPod(namespace, name, uid) : named;
  return html`
    <h1>${namespace}/${name}</h1>
    ${when(missing, () => banner('No pod has this name now. What is remembered of it follows.'))}
    ${when(replaced, () => banner(html`<a href="#/pods/${namespace}/${name}">A newer pod</a> has this name now.`))}
    ${when(pod, () => details(pod))}
    ${eventCard({ subject: `${namespace}/${name}` })}`;
}

function earlierPod(namespace, name, uid) {
  const { data } = watch(path`namespaces/${namespace}/pods`, { search: `${namespace}/${name}` });
  return data?.items.find((pod) => pod.uid === uid);
}

function details(pod) {
  return html`
    ${card(pod.phase, html`<p role="status">${fate(pod)}</p>`, factList(pod), warningList(pod.warnings))}
    ${when(pod.countdowns.length, () => card('Countdowns', table(COUNTDOWN_COLUMNS, pod.countdowns)))}
    ${when(pod.phase === 'Pending', () => verdicts(pod))}
    ${card('Tolerations', pagedTable('tolerations', pod.tolerations, TOLERATION_COLUMNS))}
    ${(pod.deviceClaims ?? []).map(claimCard)}`;
}

function claimCard({ name, tolerations = [] }) {
  const note = html`<p class="quiet">A device’s taint is judged by these alone.</p>`;
  return card(`Tolerations of the claim ${name}`, note, pagedTable(`claim ${name}`, tolerations, TOLERATION_COLUMNS));
}

function verdicts(pod) {
  const state = remember('verdicts');
  async function judge() {
    const body = { pod, namespace: pod.namespace, limit: MOST_NODES };
    state.evaluation = await call('POST', 'evaluations', { body, millis: SLOW_MILLIS });
  }
  atFirst(state, () => attempt(state, judge));
  const { evaluation } = state;
  return html`
    <div><button aria-busy=${Boolean(state.busy)} @click=${() => attempt(state, judge)}>Judge it again</button></div>
    ${problemBox(state.error)}
    ${when(evaluation, () => workloadCard({ kind: 'Pod', namespace: pod.namespace, name: pod.name, evaluation }, 0))}`;
}

/** A pod that goes only with its group has no countdown of its own, so the member that has one is looked for. */
function groupCause({ namespace, group, evictAt }) {
  const due = watchList('evictions', { namespace }, MOST_FELLOWS).data?.items ?? [];
  const first = due.find((pod) => pod.group === group && pod.countdowns.some((one) => one.evictAt === evictAt));
  return first && html`<span>${podLink(first)} on ${nodeLink(first.nodeName)}: ${cause(first)}</span>`;
}

function factList(pod) {
  const { disruption } = pod;
  return facts({
    Node: pod.nodeName && nodeLink(pod.nodeName),
    'Waits for room on': pod.nominatedNodeName && nodeLink(pod.nominatedNodeName),
    Because: pod.evictAt ? cause(pod) : disruption?.taint && chip(disruption.taint),
    'On account of': disruption?.by ? podLink(disruption.by) : pod.evictAt && pod.group && groupCause(pod),
    'Ended by': pod.mirrored && whoEndsAMirroredPod(),
    'Held by': disruption?.holds?.map(({ holder, reason }) => html`<span>${holder}${reason && `: ${reason}`}</span>`),
    Owner: pod.owner && `${pod.owner.kind} ${pod.owner.name}`,
    Group: pod.group,
    Labels: pairs(pod.labels),
    Requests: pairs(pod.requests),
    Selects: pairs(pod.nodeSelector),
    Devices: pod.devices.map((device) => html`<span class="chip">${device.name}</span>`),
  });
}
