// The events of one node or pod, newest first.

import { html } from '../lit.js';
import { chip } from '../taints.js';
import { moment } from '../time.js';
import { card, podLink, quiet, when } from './basics.js';
import { listing, newest, table } from './lists.js';

const verbOf = ({ type }) => type.split('.').at(-1).replaceAll('-', ' ');

/** Not renewals, which would crowd out everything else. */
const isNews = ({ type, data }) => type !== 'dev.taintd.node.updated' || data.added?.length || data.removed?.length || data.devices?.length;

export function eventCard(query) {
  const { items, loadMore } = newest('events', 'events', { ...query, order: 'newest' });
  const columns = { When: (event) => moment(event.time), What: describe, By: (event) => event.actor };
  const textOf = ({ type, subject, actor, data }) => [type, subject, actor, JSON.stringify([data.added, data.removed, data.pod?.disruption])].join(' ');
  return card('Events', items
    ? listing('events', items.filter(isNews), (page) => table(columns, page), { empty: 'Nothing within the time that events are kept.', textOf, loadMore })
    : quiet('Loading…'));
}

function describe(event) {
  const { pod, drain, devices = [] } = event.data;
  if (pod) {
    return html`${podLink(pod)} ${verbOf(event)}${when(event.type.endsWith('.evicted'), () => html` <small>${pod.disruption.message}</small>`)}`;
  }
  if (drain) {
    return `Drain ${drain}: ${verbOf(event)}`;
  }
  const changes = ({ added = [], removed = [] }) => [added.map((taint) => html` · added ${chip(taint)}`), removed.map((taint) => html` · removed ${chip(taint)}`)];
  return html`Node ${verbOf(event)}${changes(event.data)}${devices.map((change) => html` · on ${change.device.name}${changes(change)}`)}`;
}
