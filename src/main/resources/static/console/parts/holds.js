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
const endOf = (hold) =>
  hold.endedAt ? Date.parse(hold.endedAt) : Math.max(now(), Date.parse(hold.expiresAt ?? hold.since));

export function holdBars(holds, { withNodes = false, marked = now() } = {}) {
  const from = Math.min(marked - SHORTEST_AXIS_MILLIS, ...holds.map((hold) => Date.parse(hold.since)));
  const span = Math.max(now(), ...holds.map(endOf)) - from;
  const share = (time) => `${(100 * (time - from)) / span}%`;
  const mark = (time) => html`<span .style=${`--at: ${share(time)}`}>${MARK.format(time)}</span>`;
  const marks = [0, 1, 2].map((third) => mark(from + (span * third) / 3));
  function bar(hold) {
    const state = isPlanned({ startsAt: hold.since }) ? 'Planned' : hold.effect;
    const style = `--from: ${share(Date.parse(hold.since))}; --to: ${share(endOf(hold))}; --now: ${share(marked)}`;
    return html`<div class="track" data-state=${state} .style=${style}><div></div></div>`;
  }
  const columns = [
    ...(withNodes ? [['Node', (hold) => nodeLink(hold.node)]] : []),
    ['Taint', (hold) => html`${chip(hold)}${hold.device && html` <small>on ${hold.device.name}</small>`}`],
    ['Holder', (hold) => html`${hold.holder}<br><small>${hold.reason}</small>`],
    ['When', period],
    ['Victims', victims],
    [html`<div class="axis long" aria-hidden="true">${marks}</div>`, bar],
  ];
  return table(columns, holds);
}

function period({ since, endedAt, endedBy }) {
  const end = endedAt
    ? `for ${duration((Date.parse(endedAt) - Date.parse(since)) / 1000)}, ended by ${endedBy}`
    : 'not ended';
  return html`${moment(since)}<br><small>${end}</small>`;
}

function victims(hold) {
  const state = remember(`victims ${idOf(hold)}`);
  if (state.open) {
    const pods = evictedBy(hold);
    return when(pods, () => victimList(hold, pods));
  }
  const unfold = () => update(state, { open: true });
  const button = () => html`<button class="link" @click=${unfold}>${count(hold.evictions, 'pod')}</button>`;
  return when(hold.evictions, button);
}

function evictedBy({ node, device, key, holder, since, endedAt }) {
  const query = { node, type: 'dev.taintd.pod.evicted', order: 'newest', since, until: endedAt };
  const isVictim = ({ disruption: { taint, holds, device: on } }) =>
    taint?.key === key && on?.name === device?.name && holds?.some((hold) => hold.holder === holder);
  const events = watchList('events', query).data?.items;
  return events?.map(({ data }) => data.pod).filter(isVictim);
}

function victimList(hold, pods) {
  const unseen = hold.evictions - pods.length;
  const links = (page) => html`<p class="names">${page.map(podLink)}</p>`;
  return html`
    ${when(pods.length, () => listing(`victims of ${idOf(hold)}`, pods, links))}
    ${when(unseen > 0, () => quiet(`${unseen} not shown: on other nodes, hidden from you, or pruned`))}`;
}
