// The events of one node or pod, newest first.

import { html } from '../lit.js';
import { chip, holdsOf, spell, taintsOf } from '../taints.js';
import { moment } from '../time.js';
import { card, loading, number, podLink, readable, when } from './basics.js';
import { newest, pagedTable } from './lists.js';

const COLUMNS = { When: (event) => moment(event.time), What: describe, By: (event) => event.actor };

const verbOf = ({ type }) => type.split('.').at(-1).replaceAll('-', ' ');

export function eventCard(query) {
  const { items, older } = newest('events', 'events', { ...query, order: 'newest' });
  const options = { empty: 'Nothing within the time that events are kept.', textOf, older };
  return card('Events', items ? pagedTable('events', rowsOf(items), COLUMNS, options) : loading());
}

/** Renewals would crowd out everything else, so a run of them is one row, which says how many `times`. */
function rowsOf(events) {
  const rows = [];
  let before;
  for (const event of events.toReversed()) {
    const { node, added, removed, devices } = event.data;
    const isUpdate = event.type === 'dev.taintd.node.updated';
    const holders = isUpdate && before ? holderChanges(before, node) : [];
    const isQuiet = isUpdate && ![added, removed, devices, holders].some((changes) => changes?.length);
    const times = isQuiet ? 1 + (rows.at(-1)?.times ? rows.pop().times : 0) : 0;
    rows.push({ ...event, holders, times });
    before = node?.taints ? node : before;
  }
  return rows.reverse();
}

/** Who has joined or left a taint that was there before and after. */
function holderChanges(before, after) {
  const taintOf = ({ key, effect }) => `${key}:${effect}`;
  const [was, is] = [before, after].map((node) => holdsOf(taintsOf(node)));
  const onlyIn = (some, others) =>
    some.filter((hold) => {
      const fellows = others.filter((other) => taintOf(other) === taintOf(hold));
      return fellows.length && fellows.every(({ holder }) => holder !== hold.holder);
    });
  return [
    ...onlyIn(is, was).map((hold) => ` · ${hold.holder} also holds ${spell(hold)}`),
    ...onlyIn(was, is).map((hold) => ` · ${hold.holder} released ${spell(hold)}`),
  ];
}

function textOf({ type, subject, actor, data }) {
  return [type, subject, actor, JSON.stringify([data.added, data.removed, data.pod?.disruption])].join(' ');
}

function describe(event) {
  const { pod, drain, devices = [] } = event.data;
  if (pod) {
    const cause = when(
      event.type.endsWith('.evicted'),
      () => html` <small>${readable(pod.disruption.message)}</small>`,
    );
    return html`${podLink(pod)} ${verbOf(event)}${cause}`;
  }
  if (drain) {
    return `Drain ${drain}: ${verbOf(event)}`;
  }
  if (event.times) {
    return `Node updated or a hold renewed${event.times > 1 ? `, ${number(event.times)} times` : ''}`;
  }
  const ofDevices = devices.map((change) => html` · on ${change.device.name}${taintChanges(change)}`);
  return html`Node ${verbOf(event)}${taintChanges(event.data)}${ofDevices}${event.holders}`;
}

const taintChanges = ({ added = [], removed = [] }) => [
  added.map((taint) => html` · added ${chip(taint)}`),
  removed.map((taint) => html` · removed ${chip(taint)}`),
];
