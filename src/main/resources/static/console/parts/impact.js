// What a taint change does: who goes and when, who is held and by what, and where each would land.

import { html } from '../lit.js';
import { chip } from '../taints.js';
import { duration } from '../time.js';
import { count, nodeLink, podLink, when } from './basics.js';
import { listing, someNodes, table } from './lists.js';
import { brake } from './pods.js';

/** Few enough that Confirm stays in sight. */
const VICTIMS_A_PAGE = 10;
const PLACE = { Pod: podLink, Node: (pod) => nodeLink(pod.nodeName) };

const timing = (pod) => html`
  <b class="unbroken">${pod.evictAfterSeconds === 0 ? 'at once' : `after ${duration(pod.evictAfterSeconds)}`}</b>
  ${pod.heldBy && html`<div>${brake(pod)}</div>`}${when(pod.lapsesFirst, () => html`<div><small>only if the taint is renewed</small></div>`)}`;

function landing({ nodeName, movesTo, stranded }) {
  if (stranded) {
    return html`<details><summary class="bad unbroken">stranded</summary><small>${stranded}</small></details>`;
  }
  return movesTo === nodeName ? html`<b class="held">the same node again</b>` : movesTo && nodeLink(movesTo);
}

/** @param tense "would" or "will" */
export function impactReport({ nodes, evictions, spared, staying, hidden, stillHeld }, tense) {
  const tally = (has, text) => when(evictions.some(has), () => html`<li>${count(evictions.filter(has).length, 'pod')} ${tense} ${text}</li>`);
  const others = (name, pods, fate) => when(pods.length, () => html`
    <details><summary>${count(pods.length, 'pod')} ${tense} ${fate}</summary>${listing(name, pods, (page) => table(PLACE, page))}</details>`);
  const victims = evictions.length + hidden;
  const columns = { ...PLACE, When: timing, Why: (pod) => (pod.group ? `with its group ${pod.group}` : chip(pod.taint)) };
  return html`
    <div>${nodes.length ? html`On ${count(nodes.length, 'node')}: ${someNodes('changed nodes', nodes, 5)}` : 'This changes no node.'}</div>
    ${when(stillHeld.length, () => html`
      <div class="banner stack"><strong>The taint ${tense} stay, because others hold it</strong>
        ${listing('holds that stay', stillHeld, (page) => table({
          Node: (held) => nodeLink(held.nodeName), Taint: (held) => chip(held.taint), 'Held by': (held) => held.holders.join(', '),
        }, page))}
      </div>`)}
    <h3>${victims ? count(victims, 'pod') : 'No pod'} ${tense} be evicted</h3>
    <ul class="tally">
      ${when(hidden, () => html`<li>${count(hidden, 'pod')} of these ${hidden === 1 ? 'is' : 'are'} in namespaces that you may not see</li>`)}
      ${tally((pod) => pod.stranded, 'fit nowhere else')}${tally((pod) => pod.heldBy, 'be held back')}
    </ul>
    ${when(evictions.length, () => listing('victims', evictions, (page) =>
      table(evictions.some(landing) ? { ...columns, 'Lands on': landing } : columns, page), { size: VICTIMS_A_PAGE }))}
    ${others('spared pods', spared, 'be spared')}${others('staying pods', staying, 'stay, tolerating it for ever')}`;
}
