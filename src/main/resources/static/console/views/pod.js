// One pod: where it runs and what will take it, or why it waits, or what ended it.

import { path } from '../data/api.js';
import { watch } from '../data/queries.js';
import { html } from '../lit.js';
import { banner, card, facts, nodeLink, pairs, warningList, when } from '../parts/basics.js';
import { eventCard } from '../parts/events.js';
import { pagedTable, table } from '../parts/lists.js';
import { cause, fate } from '../parts/pods.js';
import { chip } from '../taints.js';
import { duration, moment } from '../time.js';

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
    ${card('Tolerations', pagedTable('tolerations', pod.tolerations, TOLERATION_COLUMNS))}`;
}

function factList(pod) {
  const { disruption } = pod;
  return facts({
    Node: pod.nodeName && nodeLink(pod.nodeName),
    'Waits for room on': pod.nominatedNodeName && nodeLink(pod.nominatedNodeName),
    Because: pod.evictAt ? cause(pod) : disruption?.taint && chip(disruption.taint),
    'Held by': disruption?.holds?.map(({ holder, reason }) => html`<span>${holder}${reason && `: ${reason}`}</span>`),
    Owner: pod.owner && `${pod.owner.kind} ${pod.owner.name}`,
    Group: pod.group,
    Labels: pairs(pod.labels),
    Requests: pairs(pod.requests),
    Selects: pairs(pod.nodeSelector),
    Devices: pod.devices.map((device) => html`<span class="chip">${device.name}</span>`),
  });
}
