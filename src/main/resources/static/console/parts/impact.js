// What a change does: who goes and when, who is held and by what, and where each would land.

import { confirm } from '../data/previews.js';
import { html } from '../lit.js';
import { update } from '../page.js';
import { chip, isPlanned } from '../taints.js';
import { after, moment } from '../time.js';
import { count, nodeLink, podLink, question, warningList, when } from './basics.js';
import { pagedTable, someNodes } from './lists.js';
import { brake } from './pods.js';
import { problemBox } from './problems.js';

/** Few enough that Confirm stays in sight. */
const VICTIMS_A_PAGE = 10;
const PLACE = { Pod: podLink, Node: (pod) => nodeLink(pod.nodeName) };

const STILL_HELD_COLUMNS = {
  Node: (held) => nodeLink(held.nodeName),
  Taint: (held) => chip(held.taint),
  'Held by': (held) => held.holders.join(', '),
};

const POSTPONED_COLUMNS = { ...PLACE, 'Now due': (pod) => moment(pod.evictAt) };
const REPLACED_COLUMNS = {
  Node: (hold) => nodeLink(hold.nodeName),
  Taint: (hold) => chip({ ...hold.taint, startsAt: hold.startsAt }),
  Holder: (hold) => html`${hold.holder} <small>${hold.reason}</small>`,
  Was: (hold) => html`
    ${isPlanned(hold) ? html`to start ${moment(hold.startsAt)}` : 'in force'},
    ${hold.expiresAt ? html`to end ${moment(hold.expiresAt)}` : 'with no end'}`,
};

const timing = (pod) => html`
  <b class="unbroken">${after(pod.evictAfterSeconds)}</b>
  ${pod.heldBy && html`<div>${brake(pod)}</div>`}
  ${when(pod.lapsesFirst, () => html`<div><small>only if the taint is renewed</small></div>`)}`;

function landing({ nodeName, movesTo, stranded }) {
  if (stranded) {
    return html`<details><summary class="bad unbroken">stranded</summary><small>${stranded}</small></details>`;
  }
  return movesTo === nodeName ? html`<b class="held">the same node again</b>` : movesTo && nodeLink(movesTo);
}

const victimsOf = ({ evictions, hidden }) => evictions.length + hidden;

/** No impact lists the pods of the nodes that a drain has still to begin. */
const leavesMoreToADrain = ({ request, impact }) =>
  request.letsDrainGoOn || impact.warnings.some(({ code }) => code === 'JoinsDrain');

function headline(outcome, tense) {
  const victims = victimsOf(outcome.impact);
  const listed = `${victims ? count(victims, 'pod') : 'No pod'} ${tense} be evicted`;
  if (!leavesMoreToADrain(outcome)) {
    return html`<h3>${listed}</h3>`;
  }
  return html`<h3>${victims ? `${listed}, and the` : 'The'} drain ${tense} evict the pods of each node that it begins</h3>`;
}

/** @param outcome of a preview, or of its confirmation */
export function impactReport(outcome) {
  const { impact, before, done } = outcome;
  const { nodes, evictions, spared, staying, hidden, stillHeld, postponed = [], replacedHolds = [], warnings } = impact;
  const tense = done ? 'will' : 'would';
  const victims = victimsOf(impact);
  const later = () => html`
    <h3>${count(postponed.length, 'pod')} ${tense} still be evicted, but later</h3>
    ${pagedTable('postponed pods', postponed, POSTPONED_COLUMNS, { size: VICTIMS_A_PAGE })}`;
  const replaced = () => html`
    <h3>It ${done ? 'has replaced' : 'replaces'} ${count(replacedHolds.length, 'hold')}</h3>
    ${pagedTable('replaced holds', replacedHolds, REPLACED_COLUMNS, { size: 5 })}`;
  return html`
    ${when(nodes.length, () => html`<div>On ${count(nodes.length, 'node')}: ${someNodes('changed nodes', nodes, 5)}</div>`)}
    ${when(stillHeld.length, () => heldByOthers(stillHeld, tense))}
    ${warningList(warnings)}
    ${when(replacedHolds.length, replaced)}
    ${when(victims || !postponed.length, () => headline(outcome, tense))}
    ${tally(evictions, hidden, tense)}
    ${when(evictions.length, () => victimTable(evictions, before))}
    ${when(postponed.length, later)}
    ${folded('spared pods', spared, `${tense} be spared`)}
    ${folded('staying pods', staying, `${tense} stay, tolerating it for ever`)}`;
}

export function confirmButton(state) {
  const victims = victimsOf(state.outcome.impact);
  const harm = victims ? `evict ${count(victims, 'pod')}` : leavesMoreToADrain(state.outcome) && 'let the drain evict';
  const text = harm ? `Confirm and ${harm}` : 'Confirm';
  return html`<div><button class=${harm ? 'danger' : 'primary'} @click=${() => confirm(state)}>${text}</button></div>`;
}

/** For a previewed write that has no form. */
export function guardedQuestion(state, text, yes) {
  const { outcome, error } = state;
  const dismiss = () => update(state, { outcome: null, error: null });
  const ask = () => question([impactReport(outcome), html`<p>${text}</p>`], yes, () => confirm(state), dismiss);
  return [problemBox(error), when(outcome && !outcome.done, ask)];
}

const heldByOthers = (stillHeld, tense) => html`
  <div class="banner stack">
    <strong>The taint ${tense} stay, because others hold it</strong>
    ${pagedTable('holds that stay', stillHeld, STILL_HELD_COLUMNS)}
  </div>`;

function tally(evictions, hidden, tense) {
  const line = (amount, text) => when(amount, () => html`<li>${count(amount, 'pod')} ${text}</li>`);
  return html`
    <ul class="tally">
      ${line(hidden, `of these ${hidden === 1 ? 'is' : 'are'} in namespaces that you may not see`)}
      ${line(evictions.filter((pod) => pod.stranded).length, `${tense} fit nowhere else`)}
      ${line(evictions.filter((pod) => pod.heldBy).length, `${tense} be held back`)}
    </ul>`;
}

/** @param before the impact that this one has replaced. What differs from it comes first, and is marked. */
function victimTable(evictions, before) {
  const fateOf = ({ uid, heldBy, stranded }) => [uid, heldBy, Boolean(stranded)].join();
  const known = before && new Set(before.evictions.map(fateOf));
  const isNew = (pod) => Boolean(known) && !known.has(fateOf(pod));
  const columns = {
    ...PLACE,
    Pod: (pod) => html`${podLink(pod)} ${when(isNew(pod), () => html`<b class="bad">new</b>`)}`,
    When: timing,
    Why: (pod) => (pod.group ? `with its group ${pod.group}` : pod.taint && chip(pod.taint)),
    ...(evictions.some(landing) && { 'Lands on': landing }),
  };
  const newFirst = evictions.toSorted((one, other) => isNew(other) - isNew(one));
  return pagedTable('victims', newFirst, columns, { size: VICTIMS_A_PAGE });
}

function folded(name, pods, fate) {
  const details = () => html`
    <details>
      <summary>${count(pods.length, 'pod')} ${fate}</summary>
      ${pagedTable(name, pods, PLACE)}
    </details>`;
  return when(pods.length, details);
}
