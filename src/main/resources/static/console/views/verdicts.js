// One workload's verdicts, as a grid of nodes against taints, with the tolerations that it lacks.

import { html } from '../lit.js';
import { card, copyable, count, number, quiet, warningList, when } from '../parts/basics.js';
import { listing, someNodes, table } from '../parts/lists.js';
import { keyAndValue, spell, stateOf, strongestFirst, symbol } from '../taints.js';
import { duration } from '../time.js';

const rowsOfVerdicts = new WeakMap();

/** @param id tells it from the manifest's other workloads */
export function workloadCard({ kind, name, replicas, fitting, evaluation }, id) {
  const { pod, summary, total, nodes, warnings } = evaluation;
  const rows = alike(nodes);
  const fits = fitting >= replicas;
  const room = `Room to stay for ${number(fitting)} of ${count(replicas, 'replica')}.`;
  const coverage = `The grid covers the best ${number(nodes.length)} of ${count(total, 'node')}.`;
  const content = html`
    <p role="status"><b class=${fits ? 'good' : 'bad'}>${fits ? '✓' : '✕'} ${room}</b> ${summary}</p>
    ${warningList(warnings)}
    ${listing(`verdicts ${id}`, rows, (page) => grid(page, id), { empty: 'There is no node.' })}
    ${when(nodes.length < total, () => quiet(coverage))}
    ${remedies(rows, pod, id)}`;
  return card(`${kind} ${name}`, content);
}

/** Nodes with the same taints and the same verdict share a row. */
function alike(verdicts) {
  if (!rowsOfVerdicts.has(verdicts)) {
    const likeness = (verdict) =>
      JSON.stringify([verdict.taints.map(spell), verdict.evictAfterSeconds, otherReasons(verdict)]);
    rowsOfVerdicts.set(
      verdicts,
      [...Map.groupBy(verdicts, likeness).values()].map((same) => ({
        ...same[0],
        names: same.map(({ name }) => name),
      })),
    );
  }
  return rowsOfVerdicts.get(verdicts);
}

/** A shortage goes without its amounts, which would give nearly every node a row of its own. */
const otherReasons = ({ reasons }) =>
  reasons
    .filter(({ reason }) => reason !== 'UntoleratedTaint')
    .map(({ resource, detail }) => (resource ? `too little ${resource}` : detail));

function grid(rows, id) {
  const taints = new Map(rows.flatMap((row) => row.taints).map((taint) => [spell(taint), taint]));
  const columns = [
    ['Nodes', (row) => someNodes(`nodes like ${row.name} for ${id}`, row.names, 2)],
    ['May one run here?', verdictOf],
    ...strongestFirst([...taints.values()]).map((taint) => [heading(taint), (row) => cell(row, taint)]),
  ];
  return html`<div class="grid">${table(columns, rows)}</div>`;
}

const heading = (taint) => html`
  <div class="heading" data-state=${stateOf(taint)}>
    <code>${keyAndValue(taint)}</code><small>${symbol(stateOf(taint))} ${taint.effect}</small>
  </div>`;

function verdictOf(row) {
  if (!row.schedulable) {
    return html`<b class="bad">✕ no</b>${otherReasons(row).map((reason) => html`<small>${reason}</small>`)}`;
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
function remedies(rows, { tolerations = [], addedTolerations = [] }, id) {
  const own = tolerations.filter((_toleration, index) => !addedTolerations.some((added) => added.index === index));
  const isCurable = (row) => !row.schedulable && row.missingTolerations.length > 0 && otherReasons(row).length === 0;
  const byYaml = [...Map.groupBy(rows.filter(isCurable), (row) => toYaml([...own, ...row.missingTolerations]))];
  const section = () => html`
    <h3>Tolerations to use in the pod’s spec</h3>
    ${listing(`remedies ${id}`, byYaml, (page) => page.map(remedy), { size: 8 })}`;
  return when(byYaml.length, section);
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
