// "Why can't my pod run?": a pasted manifest, judged as a grid of nodes against taints.

import { LARGEST_PAGE, call, get } from '../api.js';
import { fill, h, region } from '../dom.js';
import { isAboutNodes, isAboutPods, keepFresh } from '../feed.js';
import { card, copyable, count, errorArea, field, onSubmit, podName, quiet, someNodes, table } from '../parts.js';
import { keyAndValue, spell, stateOf, strongestFirst, symbol } from '../taints.js';
import { duration } from '../time.js';

const MOST_ROWS = 50;
const MOST_PENDING = 20;
const MOST_REMEDIES = 6;
const EXAMPLE = `apiVersion: v1
kind: Pod
metadata: {name: train}
spec:
  tolerations:
    - {key: dedicated, value: ml, effect: NoSchedule}
  containers:
    - {name: train, image: train, resources: {requests: {cpu: "12"}}}
`;

/** Kept while the user looks at other views. */
let pasted = '';

export function whyView({ signal }) {
  const manifest = h('textarea', { class: 'code', rows: 9, required: true, spellcheck: 'false', input: () => (pasted = manifest.value) }, pasted);
  const errors = errorArea();
  const results = h('div', { class: 'stack' });

  async function explain() {
    fill(results);
    const report = await call('POST', 'manifests/evaluations', { query: { limit: LARGEST_PAGE }, body: manifest.value });
    fill(results,
      report.workloads.length === 0 && card('Nothing to judge', quiet('Paste a Pod without a nodeName, or a workload such as a Deployment or Job.')),
      warningList(report.warnings),
      report.workloads.map(workloadCard),
      report.skipped.map(({ kind, name, reason }) => quiet(`Passed over ${kind} ${name}: ${reason}`)));
  }

  return [
    h('h1', {}, 'Why can’t my pod run?'),
    h('form', { class: 'card', submit: onSubmit(() => errors.attempt(explain)) },
      field('Manifest', manifest, 'Kubernetes YAML or JSON. It is judged on this fleet, or on the Nodes that it holds. Nothing is stored.'),
      h('div', { class: 'toolbar' },
        h('button', { class: 'primary' }, 'Explain'),
        h('button', { type: 'button', click: () => (pasted = manifest.value = EXAMPLE) }, 'Use an example'))),
    errors.element,
    results,
    pendingPods(signal),
  ];
}

function pendingPods(signal) {
  const loading = errorArea();
  const pending = region(({ items, more }) => items.length > 0 && card(`Pending now: ${more ? 'more than ' : ''}${count(items.length, 'pod')}`,
    table(['Pod', 'Why'], items, (pod) => [podName(pod), pod.pendingReason])));
  keepFresh(signal, (event) => isAboutPods(event) || isAboutNodes(event), () => loading.attempt(async () => {
    const { items, next } = await get('pods', { phase: 'Pending', limit: MOST_PENDING }, signal);
    pending.show({ items, more: Boolean(next) });
  }));
  return [loading.element, pending.element];
}

function workloadCard({ kind, name, evaluation: { summary, total, nodes, warnings } }) {
  const rows = alike(nodes);
  return card(`${kind} ${name}`,
    h('p', { role: 'status' }, summary),
    warningList(warnings),
    rows.length > 0 && grid(rows),
    nodes.length < total && quiet(`The grid covers the best ${count(nodes.length, 'node')}.`),
    remedies(rows));
}

/** Nodes with the same taints and the same verdict share a row. */
function alike(verdicts) {
  const likeness = (verdict) => JSON.stringify([verdict.taints.map(spell), verdict.evictAfterSeconds, otherReasons(verdict)]);
  return [...Map.groupBy(verdicts, likeness).values()].map((same) => ({ ...same[0], names: same.map((verdict) => verdict.name) }));
}

function otherReasons({ reasons }) {
  return reasons.filter(({ reason }) => reason !== 'UntoleratedTaint').map(({ reason, resource }) => (resource ? `too little ${resource}` : reason));
}

function grid(rows) {
  const met = rows.slice(0, MOST_ROWS).flatMap((row) => row.taints);
  const columns = strongestFirst([...new Map(met.map((taint) => [spell(taint), taint])).values()]);
  const cells = (row) => [someNodes(row.names, 2), verdictOf(row), ...columns.map((column) => cell(row, column))];
  return h('div', { class: 'grid' }, table(['Nodes', 'May it run?', ...columns.map(heading)], rows, cells, MOST_ROWS));
}

function heading(taint) {
  const state = stateOf(taint);
  return h('div', { class: 'heading', 'data-state': state }, h('code', {}, keyAndValue(taint)), h('small', {}, symbol(state), ` ${taint.effect}`));
}

function verdictOf(row) {
  if (!row.schedulable) {
    return [h('b', { class: 'bad' }, '✕ no'), otherReasons(row).map((reason) => h('small', {}, reason))];
  }
  return [h('b', { class: 'good' }, '✓ yes'), row.evictAfterSeconds !== null && h('small', {}, `evicted after ${duration(row.evictAfterSeconds)}`)];
}

function cell(row, column) {
  const isColumn = (taint) => taint && spell(taint) === spell(column);
  const taint = row.taints.find(isColumn);
  if (!taint) {
    return null;
  }
  if (taint.toleratedBy !== null) {
    return h('span', { class: 'good' }, '✓ tolerated');
  }
  if (row.reasons.some((reason) => isColumn(reason.taint))) {
    return h('b', { class: 'bad' }, '✕ blocks');
  }
  return taint.effect === 'PreferNoSchedule' ? '▲ avoided' : '◷ not yet';
}

/** Only where tolerations alone would let it in. */
function remedies(rows) {
  const curable = rows.filter((row) => !row.schedulable && row.missingTolerations.length > 0 && otherReasons(row).length === 0);
  const byYaml = [...Map.groupBy(curable, (row) => toYaml(row.missingTolerations))].slice(0, MOST_REMEDIES);
  return byYaml.length > 0 && [
    h('h3', {}, 'Tolerations to add'),
    h('div', { class: 'remedies' }, byYaml.map(([yaml, same]) =>
      h('div', { class: 'stack' }, h('p', {}, 'For ', someNodes(same.flatMap((row) => row.names), 3)), copyable(yaml)))),
  ];
}

function toYaml(tolerations) {
  const entry = (toleration) => Object.entries(toleration).map(([key, value]) => `${key}: ${JSON.stringify(value)}`).join('\n  ');
  return tolerations.map((toleration) => `- ${entry(toleration)}\n`).join('');
}

function warningList(warnings) {
  return warnings.length > 0 && h('ul', { class: 'banner', 'aria-label': 'Warnings' },
    warnings.map(({ code, detail }) => h('li', {}, h('strong', {}, `${code}: `), detail)));
}
