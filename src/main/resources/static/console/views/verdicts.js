// One workload's verdicts, as a grid of nodes against taints, with the tolerations that it lacks.

import { path } from '../data/api.js';
import { watch } from '../data/queries.js';
import { html } from '../lit.js';
import { card, copyable, count, number, quiet, readable, warningList, when } from '../parts/basics.js';
import { listing, someNodes, table } from '../parts/lists.js';
import { keyAndValue, spell, stateOf, strongestFirst, symbol } from '../taints.js';
import { duration } from '../time.js';

export const MOST_NODES = 5000;

const rowsOfVerdicts = new WeakMap();

/** @param id tells it from the manifest's other workloads */
export function workloadCard({ kind, namespace, name, replicas, fitting, evaluation }, id) {
  const { pod, summary, total, nodes, warnings } = evaluation;
  const rows = alike(nodes);
  const coverage = `The grid covers the best ${number(nodes.length)} of ${count(total, 'node')}.`;
  const content = html`
    <p role="status">${when(replicas !== undefined, () => room(replicas, fitting))} ${readable(summary)}</p>
    ${warningList(warnings)}
    ${listing(`verdicts ${id}`, rows, (page) => grid(page, id), { empty: 'There is no node.' })}
    ${when(nodes.length < total, () => quiet(coverage))}
    ${remedies(rows, pod, namespace, id)}`;
  return card(`${kind} ${name}${namespace ? ` in ${namespace}` : ''}`, content);
}

function room(replicas, fitting) {
  if (replicas === 0) {
    return html`<b>It asks for no replica. One would fare as follows.</b>`;
  }
  const text = `Room to stay for ${number(fitting)} of ${count(replicas, 'replica')}.`;
  return fitting >= replicas ? html`<b class="good">✓ ${text}</b>` : html`<b class="bad">✕ ${text}</b>`;
}

/** Those that it lacks to come in, and to stay when a planned window opens. */
function neededTolerations({ missingTolerations, taints, schedulable }) {
  const windows = taints.filter(
    ({ effect, toleratedBy }) => schedulable && effect === 'NoExecute' && toleratedBy === null,
  );
  return missingTolerations.length
    ? missingTolerations
    : windows.map(({ key, effect }) => ({ key, operator: 'Exists', effect }));
}

const isCurable = (row) => neededTolerations(row).length > 0 && otherReasons(row).length === 0;

/** Nodes with the same taints and the same verdict share a row. Those that no toleration would help come last. */
function alike(verdicts) {
  if (!rowsOfVerdicts.has(verdicts)) {
    const likeness = (verdict) =>
      JSON.stringify([verdict.taints.map(spell), verdict.evictAfterSeconds, otherReasons(verdict)]);
    const rowOf = (same) => ({ ...same[0], names: same.map(({ name }) => name) });
    const rows = [...Map.groupBy(withUnselectedAlike(verdicts), likeness).values()].map(rowOf);
    rows.sort((one, other) => otherReasons(one).length - otherReasons(other).length);
    rowsOfVerdicts.set(verdicts, rows);
  }
  return rowsOfVerdicts.get(verdicts);
}

/** What else is wrong with a node that the pod does not select matters only if it selects none. */
function withUnselectedAlike(verdicts) {
  const isSelected = ({ reasons }) => !reasons.some(({ reason }) => ['NodeSelector', 'NodeAffinity'].includes(reason));
  const reasons = [{ detail: 'the pod does not select them' }];
  const bare = ({ name }) => ({ name, schedulable: false, taints: [], missingTolerations: [], reasons });
  return verdicts.some(isSelected)
    ? verdicts.map((verdict) => (isSelected(verdict) ? verdict : bare(verdict)))
    : verdicts;
}

const isNoTaint = ({ reason }) => reason !== 'UntoleratedTaint';

/** A shortage goes without its amounts, which would give nearly every node a row of its own. */
const otherReasons = ({ reasons }) =>
  reasons.filter(isNoTaint).map(({ resource, detail }) => (resource ? `too little ${resource}` : detail));

function grid(rows, id) {
  // In the order of the rows, so that the taints of the nodes that matter need no scrolling.
  const taints = new Map(rows.flatMap((row) => strongestFirst(row.taints)).map((taint) => [spell(taint), taint]));
  const columns = [
    ['Nodes', (row) => someNodes(`nodes like ${row.name} for ${id}`, row.names, 2)],
    ['May one run here?', verdictOf],
    ...[...taints.values()].map((taint) => [heading(taint), (row) => cell(row, taint)]),
  ];
  return html`<div class="grid">${table(columns, rows)}</div>`;
}

const heading = (taint) => html`
  <div class="heading" data-state=${stateOf(taint)}>
    <code>${keyAndValue(taint)}</code><small>${symbol(stateOf(taint))} ${taint.effect}</small>
  </div>`;

function verdictOf(row) {
  if (!row.schedulable) {
    const example = ({ resource }) => (resource && row.names.length > 1 ? `On ${row.name}: ` : '');
    const line = (reason) => html`<small>${example(reason)}${reason.detail}</small>`;
    return html`<b class="bad">✕ no</b>${row.reasons.filter(isNoTaint).map(line)}`;
  }
  return row.evictAfterSeconds === null
    ? '✓ yes'
    : html`<b class="held">✓ but evicted after ${duration(row.evictAfterSeconds)}</b>`;
}

function cell(row, column) {
  const isColumn = (taint) => taint && spell(taint) === spell(column);
  const taint = row.taints.find(isColumn);
  if (!taint) {
    return null;
  }
  if (taint.toleratedBy !== null) {
    return html`<span class="good">✓ tolerated</span>`;
  }
  if (row.reasons.some((reason) => isColumn(reason.taint))) {
    return html`<b class="bad">✕ blocks</b>`;
  }
  return taint.effect === 'PreferNoSchedule' ? '▲ avoided' : '◷ not yet';
}

/** Only where tolerations alone would let it in. Each is the pod's whole list on one line, to fit any indentation. */
function remedies(rows, { tolerations = [], addedTolerations = [] }, namespace, id) {
  const own = tolerations.filter((_toleration, index) => !addedTolerations.some((added) => added.index === index));
  const byYaml = [...Map.groupBy(rows.filter(isCurable), (row) => toYaml([...own, ...neededTolerations(row)]))];
  const section = () => html`
    <h3>Tolerations to use in the pod’s spec</h3>
    ${quiet('Each line replaces the whole of its tolerations.')}
    ${when(namespace, () => limitsOf(namespace))}
    ${listing(`remedies ${id}`, byYaml, (page) => page.map(remedy), { size: 8 })}`;
  return when(byYaml.length, section);
}

function limitsOf(namespace) {
  const allowed = watch(path`namespaces/${namespace}`).data?.allowedTolerations;
  const notice = () => html`
    <p class="banner">The namespace ${namespace} refuses all but these, until an operator allows more:
      <code>${toYaml(allowed)}</code></p>`;
  return when(allowed?.length, notice);
}

function remedy([yaml, rows]) {
  const names = rows.flatMap((row) => row.names);
  return html`<div>For ${someNodes(`cured by ${yaml}`, names, 3)}</div>${copyable(yaml)}`;
}

function toYaml(tolerations) {
  const member = ([key, value]) => `${key}: ${JSON.stringify(value)}`;
  const entry = (toleration) => `{${Object.entries(toleration).map(member).join(', ')}}`;
  return `tolerations: [${tolerations.map(entry).join(', ')}]`;
}
