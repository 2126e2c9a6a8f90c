// Who goes when and why, what is held back, and the pause switch.

import { html } from '../lit.js';
import { card, count, nodeLink, podLink, quiet, readable, when } from '../parts/basics.js';
import { newest, pagedTable, podList } from '../parts/lists.js';
import { pauseSwitch } from '../parts/pause.js';
import { COUNTDOWN_COLUMNS, HELD_COLUMNS } from '../parts/pods.js';
import { moment } from '../time.js';

const RECENT = 50;
const GONE_COLUMNS = {
  Pod: podLink,
  Node: (pod) => pod.nodeName && nodeLink(pod.nodeName),
  Why: (pod) => readable(pod.disruption.message),
  When: (pod) => moment(pod.disruption.time),
};

export function countdownsView() {
  const { control, notices } = pauseSwitch();
  return html`
    <div class="toolbar"><h1>Countdowns</h1>${control}</div>
    ${notices}
    ${heldBack()}
    ${countingDown()}
    ${latelyEvicted()}`;
}

const titled = (title, { total, filtered }) =>
  total === undefined ? title : `${title}: ${count(total, 'pod')}${filtered ? ' found' : ''}`;

function heldBack() {
  const list = podList('held pods', 'evictions', { due: true }, HELD_COLUMNS);
  const note = quiet('These are due. They go when their brake lets them, or are spared if the taint goes first.');
  return when(list.matters, () => card(titled('Held back', list), note, list.content));
}

function countingDown() {
  const empty =
    'No further pod. A countdown starts when a pod meets a NoExecute taint that it tolerates for a limited time.';
  const list = podList('countdowns', 'evictions', { due: false }, COUNTDOWN_COLUMNS, empty);
  return card(titled('Counting down', list), list.content);
}

function latelyEvicted() {
  const query = { type: 'dev.taintd.pod.evicted', order: 'newest' };
  const { items = [], older } = newest('evicted', 'events', query, RECENT);
  const pods = items.map(({ data }) => data.pod);
  const list = () => pagedTable('evicted pods', pods, GONE_COLUMNS, { size: 10, older });
  return when(pods.length, () => card('Lately evicted', list()));
}
