// What becomes of a pod, in the same words on every view.

import { fleet } from '../data/feed.js';
import { html } from '../lit.js';
import { chip, taintsOf } from '../taints.js';
import { duration, iso, moment, secondsUntil } from '../time.js';
import { nodeLink, podLink, readable, when } from './basics.js';

/** The axis is logarithmic, so that both seconds and hours can be told apart on it. */
const MARKS_SECONDS = [10, 60, 600, 3600, 6 * 3600];
const HORIZON_SECONDS = 24 * 3600;
const SOON_SECONDS = 60;

const at = (seconds) => `--at: ${100 * Math.min(1, Math.log1p(Math.max(0, seconds)) / Math.log1p(HORIZON_SECONDS))}%`;

export function brake({ heldBy, budget, forcedAt }) {
  const name =
    {
      Paused: 'the pause',
      RateLimit: 'the rate limit',
      Source: 'its cluster, which has to end it',
      Budget: `the budget ${budget ?? ''}`,
    }[heldBy] ?? heldBy;
  return html`<b class="held">held by ${name}</b>${forcedAt && html`, goes regardless ${moment(forcedAt)}`}`;
}

export function cause({ countdowns, evictAt, group }) {
  const first = countdowns.find((countdown) => countdown.evictAt === evictAt);
  if (!first) {
    return `goes with its group ${group}`;
  }
  const grace = first.toleration ? `tolerated for ${duration(first.toleration.tolerationSeconds)}` : 'not tolerated';
  return html`${chip(first.taint)} <small>${first.device && `on ${first.device.name}, `}${grace}</small>`;
}

function deadline(pod) {
  if (pod.heldBy) {
    return html`${brake(pod)} <small>due ${moment(pod.evictAt)}</small>`;
  }
  const lapse = lapseBefore(pod);
  const unless = when(lapse, () => html`, only if its taint is renewed: that ends ${moment(lapse)}`);
  return secondsUntil(pod.evictAt) > 0 ? html`<b>${moment(pod.evictAt)}</b>${unless}` : html`<b>due now</b>`;
}

/** When the last of the taints that count down for the pod expires, if each does so before its deadline. */
function lapseBefore({ nodeName, countdowns }) {
  const node = fleet.byName.get(nodeName);
  function endOf({ taint: { key, effect }, evictAt }) {
    const holds = taintsOf(node).flatMap((taint) => (taint.key === key && taint.effect === effect ? taint.holds : []));
    const last = Math.max(...holds.map(({ expiresAt }) => Date.parse(expiresAt)));
    return holds.length && last < Date.parse(evictAt) ? last : Infinity;
  }
  const end = node && Math.max(...countdowns.filter(({ evictAt }) => evictAt).map(endOf));
  return Number.isFinite(end) && iso(end);
}

export function fate(pod) {
  switch (pod.phase) {
    case 'Pending':
      return html`Waiting: ${readable(pod.pendingReason)}`;
    case 'Bound':
      return pod.evictAt ? html`Eviction ${deadline(pod)}` : 'Running, with no eviction due';
    case 'Evicted': {
      const { time, message } = pod.disruption;
      return html`Evicted ${moment(time)}${pod.stopping ? ' and still stopping' : ''}: ${readable(message)}`;
    }
    default: {
      const exit = when('exitCode' in pod, () => ` with exit code ${pod.exitCode}`);
      return html`Finished ${pod.endedAt && moment(pod.endedAt)}${exit}${pod.reason && `: ${pod.reason}`}`;
    }
  }
}

function axis() {
  const marks = MARKS_SECONDS.map((seconds) => html`<span .style=${at(seconds)}>${duration(seconds)}</span>`);
  return html`<div class="axis" aria-hidden="true">${marks}</div>`;
}

function bar({ evictAt }) {
  const seconds = secondsUntil(evictAt);
  return html`<div class="bar ${seconds < SOON_SECONDS ? 'soon' : ''}" .style=${at(seconds)}></div>`;
}

const node = (pod) => pod.nodeName && nodeLink(pod.nodeName);

export const POD_COLUMNS = { Pod: podLink, Node: node, State: fate };
export const HELD_COLUMNS = { Pod: podLink, Node: node, Why: cause, State: deadline };
export const COUNTDOWN_COLUMNS = [
  ['Due', deadline],
  ['Pod', podLink],
  ['Node', node],
  ['Why', cause],
  [axis(), bar],
];
