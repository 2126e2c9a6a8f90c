// One workload's verdicts, as a grid of nodes against taints, with the tolerations that it lacks.

import { html } from '../lit.js';
import { card, copyable, count, number, quiet, warningList, when } from '../parts/basics.js';
import { listing, someNodes, table } from '../parts/lists.js';
import { keyAndValue, spell, stateOf, strongestFirst, symbol } from '../taints.js';
import { duration } from '../time.js';

const rowsOfVerdicts = new WeakMap();

/** @param id tells it from the manifest's other workloads */
export function workloadCard({ kind, name, replicas, fitting, evaluation: { pod, summary, total, nodes, warnings } }, id) {
  const rows = alike(nodes);
  const fits = fitting >= replicas;
  return card(`${kind} ${name}`, html`
    <p role="status">
      <b class=${fits ? 'good' : 'bad'}>${fits ? '✓' : '✕'} Room to stay for ${number(fitting)} of ${count(replicas, 'replica')}.</b> ${summary}
    </p>
    ${warningList(warnings)}
    ${listing(`verdicts ${id}`, rows, (page) => grid(page, id), { empty: 'There is no node.' })}
    ${when(nodes.length < total, () => quiet(`The grid covers the best ${number(nodes.length)} of ${count(total, 'node')}.`))}
    ${remedies(rows, pod, id)}`);
}

/** Nodes with the same taints and the same verdict share a row. */
function alike(verdicts) {
  if (!rowsOfVerdicts.has(verdicts)) {
    const likeness = (verdict) => JSON.stringify([verdict.taints.map(spell), verdict.evictAfterSeconds, otherReasons(verdict)]);
    rowsOfVerdicts.set(verdicts, [...Map.groupBy(verdicts, likeness).values()].map((same) => ({ ...same[0], names: same.map(({ name }) => name) })));
  }
  return rowsOfVerdicts.get(verdicts);
}

/** A shortage goes without its amounts, which would give nearly every node a row of its own. */
const otherReasons = ({ reasons }) =>
  reasons.filter(({ reason }) => reason !== 'UntoleratedTaint').map(({ resource, detail }) => (resource ? `too little ${resource}` : detail));

function grid(rows, id) {
  const taints = strongestFirst([...new Map(rows.flatMap((row) => row.taints).map((taint) => [spell(taint), taint])).values()]);
  return html`<div class="grid">${table([
    ['Nodes', (row) => someNodes(`nodes like ${row.name} for ${id}`, row.names, 2)],
    ['May one run here?', verdictOf],
    ...taints.map((taint) => [heading(taint), (row) => cell(row, taint)]),
  ], rows)}</div>`;
}

const heading = (taint) => html`
  <div class="heading" data-state=${stateOf(taint)}><code>${keyAndValue(taint)}</code><small>${symbol(stateOf(taint))} ${taint.effect}</small></div>`;

function verdictOf(row) {
  if (!row.schedulable) {
    return html`<b class="bad">✕ no</b>${otherReasons(row).map((reason) => html`<small>${reason}</small>`)}`;
  }
  return row.evictAfterSeconds === null ? '✓ yes' : html`<b class="held">✓ but evicted after ${duration(row.evictAfterSeconds)}</b>`;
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

/** Only where tolerations alone would let it in. Each is the pod's whole list on one line, which fits any indentation. */
function remedies(rows, { tolerations = [], addedTolerations = [] }, id) {
  const own = tolerations.filter((toleration, index) => !addedTolerations.some((added) => added.index === index));
  const curable = rows.filter((row) => !row.schedulable && row.missingTolerations.length > 0 && otherReasons(row).length === 0);
  const byYaml = [...Map.groupBy(curable, (row) => toYaml([...own, ...row.missingTolerations]))];
  return when(byYaml.length, () => html`
    <h3>Tolerations to use in the pod’s spec</h3>
    ${listing(`remedies ${id}`, byYaml, (page) => page.map(([yaml, same]) => html`
      <div>For ${someNodes(`cured by ${yaml}`, same.flatMap((row) => row.names), 3)}</div>${copyable(yaml)}`), { size: 8 })}`);
}

function toYaml(tolerations) {
  const entry = (toleration) => `{${Object.entries(toleration).map(([key, value]) => `${key}: ${JSON.stringify(value)}`).join(', ')}}`;
  return `tolerations: [${tolerations.map(entry).join(', ')}]`;
}
