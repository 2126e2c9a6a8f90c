// What a taint change does: who goes and when, who is held and by what, and where each would land.

import { html } from '../lit.js';
import { chip } from '../taints.js';
import { duration } from '../time.js';
import { count, nodeLink, podLink, when } from './basics.js';
import { pagedTable, someNodes } from './lists.js';
import { brake } from './pods.js';

/** Few enough that Confirm stays in sight. */
const VICTIMS_A_PAGE = 10;
const PLACE = { Pod: podLink, Node: (pod) => nodeLink(pod.nodeName) };

const STILL_HELD_COLUMNS = {
  Node: (held) => nodeLink(held.nodeName),
  Taint: (held) => chip(held.taint),
  'Held by': (held) => held.holders.join(', '),
};

const timing = (pod) => html`
  <b class="unbroken">${pod.evictAfterSeconds === 0 ? 'at once' : `after ${duration(pod.evictAfterSeconds)}`}</b>
  ${pod.heldBy && html`<div>${brake(pod)}</div>`}
  ${when(pod.lapsesFirst, () => html`<div><small>only if the taint is renewed</small></div>`)}`;

function landing({ nodeName, movesTo, stranded }) {
  if (stranded) {
    return html`<details><summary class="bad unbroken">stranded</summary><small>${stranded}</small></details>`;
  }
  return movesTo === nodeName ? html`<b class="held">the same node again</b>` : movesTo && nodeLink(movesTo);
}

/** @param tense "would" or "will" */
export function impactReport({ nodes, evictions, spared, staying, hidden, stillHeld }, tense) {
  const victims = evictions.length + hidden;
  const where = html`On ${count(nodes.length, 'node')}: ${someNodes('changed nodes', nodes, 5)}`;
  return html`
    <div>${nodes.length ? where : 'This changes no node.'}</div>
    ${when(stillHeld.length, () => heldByOthers(stillHeld, tense))}
    <h3>${victims ? count(victims, 'pod') : 'No pod'} ${tense} be evicted</h3>
    ${tally(evictions, hidden, tense)}
    ${when(evictions.length, () => victimTable(evictions))}
    ${folded('spared pods', spared, `${tense} be spared`)}
    ${folded('staying pods', staying, `${tense} stay, tolerating it for ever`)}`;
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

function victimTable(evictions) {
  const columns = {
    ...PLACE,
    When: timing,
    Why: (pod) => (pod.group ? `with its group ${pod.group}` : chip(pod.taint)),
    ...(evictions.some(landing) && { 'Lands on': landing }),
  };
  return pagedTable('victims', evictions, columns, { size: VICTIMS_A_PAGE });
}

function folded(name, pods, fate) {
  const details = () => html`
    <details>
      <summary>${count(pods.length, 'pod')} ${fate}</summary>
      ${pagedTable(name, pods, PLACE)}
    </details>`;
  return when(pods.length, details);
}
