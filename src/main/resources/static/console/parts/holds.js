// Past and present holds as bars on a time axis, each with its holder, reason and victims.

import { watchList } from '../data/queries.js';
import { html } from '../lit.js';
import { remember, update } from '../page.js';
import { chip, isPlanned } from '../taints.js';
import { duration, moment, now } from '../time.js';
import { count, nodeLink, podLink, quiet, when } from './basics.js';
import { listing, table } from './lists.js';

const SHORTEST_AXIS_MILLIS = 300_000;
const MARK = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit' });

const idOf = ({ node, device, key, effect, holder, since }) => [node, device?.name, key, effect, holder, since].join();
const endOf = (hold) => (hold.endedAt ? Date.parse(hold.endedAt) : Math.max(now(), Date.parse(hold.expiresAt ?? hold.since)));

export function holdBars(holds, { withNodes = false } = {}) {
  const from = Math.min(now() - SHORTEST_AXIS_MILLIS, ...holds.map((hold) => Date.parse(hold.since)));
  const span = Math.max(now(), ...holds.map(endOf)) - from;
  const share = (time) => `${(100 * (time - from)) / span}%`;
  const axis = html`<div class="axis long" aria-hidden="true">${[0, 1, 2].map((third) =>
    html`<span .style=${`--at: ${(100 * third) / 3}%`}>${MARK.format(from + (span * third) / 3)}</span>`)}</div>`;
  const bar = (hold) => html`
    <div class="track" data-state=${isPlanned({ startsAt: hold.since }) ? 'Planned' : hold.effect}
      .style=${`--from: ${share(Date.parse(hold.since))}; --to: ${share(endOf(hold))}; --now: ${share(now())}`}><div></div></div>`;
  return table([
    ...(withNodes ? [['Node', (hold) => nodeLink(hold.node)]] : []),
    ['Taint', (hold) => html`${chip(hold)}${hold.device && html` <small>on ${hold.device.name}</small>`}`],
    ['Holder', (hold) => html`${hold.holder}<br><small>${hold.reason}</small>`],
    ['When', period],
    ['Victims', victims],
    [axis, bar],
  ], holds);
}

function period({ since, endedAt, endedBy }) {
  const end = endedAt ? `for ${duration((Date.parse(endedAt) - Date.parse(since)) / 1000)}, ended by ${endedBy}` : 'not ended';
  return html`${moment(since)}<br><small>${end}</small>`;
}

function victims(hold) {
  const state = remember(`victims ${idOf(hold)}`);
  if (!state.open) {
    return when(hold.evictions, () => html`<button class="link" @click=${() => update(state, { open: true })}>${count(hold.evictions, 'pod')}</button>`);
  }
  const { node, since, endedAt } = hold;
  const events = watchList('events', { node, type: 'dev.taintd.pod.evicted', order: 'newest', since, until: endedAt }).data?.items;
  const pods = events?.map(({ data }) => data.pod)
    .filter(({ disruption }) => disruption.taint?.key === hold.key && disruption.holds?.some(({ holder }) => holder === hold.holder));
  return when(pods, () => html`
    ${when(pods.length, () => listing(`victims of ${idOf(hold)}`, pods, (page) => html`<p class="names">${page.map(podLink)}</p>`))}
    ${when(pods.length < hold.evictions, () => quiet(`${hold.evictions - pods.length} not shown: on other nodes, hidden from you, or pruned`))}`);
}
