// The events of one node or pod, newest first.

import { html } from '../lit.js';
import { chip } from '../taints.js';
import { moment } from '../time.js';
import { card, loading, podLink, when } from './basics.js';
import { newest, pagedTable } from './lists.js';

const COLUMNS = { When: (event) => moment(event.time), What: describe, By: (event) => event.actor };

const verbOf = ({ type }) => type.split('.').at(-1).replaceAll('-', ' ');

/** Not renewals, which would crowd out everything else. */
const isNews = ({ type, data }) =>
  type !== 'dev.taintd.node.updated' || data.added?.length || data.removed?.length || data.devices?.length;

export function eventCard(query) {
  const { items, older } = newest('events', 'events', { ...query, order: 'newest' });
  const options = { empty: 'Nothing within the time that events are kept.', textOf, older };
  return card('Events', items ? pagedTable('events', items.filter(isNews), COLUMNS, options) : loading());
}

function textOf({ type, subject, actor, data }) {
  return [type, subject, actor, JSON.stringify([data.added, data.removed, data.pod?.disruption])].join(' ');
}

function describe(event) {
  const { pod, drain, devices = [] } = event.data;
  if (pod) {
    const cause = when(event.type.endsWith('.evicted'), () => html` <small>${pod.disruption.message}</small>`);
    return html`${podLink(pod)} ${verbOf(event)}${cause}`;
  }
  if (drain) {
    return `Drain ${drain}: ${verbOf(event)}`;
  }
  const ofDevices = devices.map((change) => html` · on ${change.device.name}${taintChanges(change)}`);
  return html`Node ${verbOf(event)}${taintChanges(event.data)}${ofDevices}`;
}

const taintChanges = ({ added = [], removed = [] }) => [
  added.map((taint) => html` · added ${chip(taint)}`),
  removed.map((taint) => html` · removed ${chip(taint)}`),
];
