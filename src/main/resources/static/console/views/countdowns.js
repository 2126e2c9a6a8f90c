// Who goes when and why, what is held back, and the pause switch.

import { html } from '../lit.js';
import { card, count, nodeLink, podLink, quiet, when } from '../parts/basics.js';
import { listing, newest, podList, table } from '../parts/lists.js';
import { pauseSwitch } from '../parts/pause.js';
import { COUNTDOWN_COLUMNS, HELD_COLUMNS } from '../parts/pods.js';
import { moment } from '../time.js';

const RECENT = 50;
const GONE_COLUMNS = {
  Pod: podLink, Node: (pod) => pod.nodeName && nodeLink(pod.nodeName), Why: (pod) => pod.disruption.message, When: (pod) => moment(pod.disruption.time),
};

export function countdownsView() {
  const { control, notices } = pauseSwitch();
  const held = podList('held pods', 'evictions', { due: true }, HELD_COLUMNS);
  const ahead = podList('countdowns', 'evictions', { due: false }, COUNTDOWN_COLUMNS,
    'No further pod. A countdown starts when a pod meets a NoExecute taint that it tolerates for a limited time.');
  const { items, loadMore } = newest('evicted', 'events', { type: 'dev.taintd.pod.evicted', order: 'newest' }, RECENT);
  const titled = (title, { total }) => (total === undefined ? title : `${title}: ${count(total, 'pod')}`);
  return html`
    <div class="toolbar"><h1>Countdowns</h1>${control}</div>
    ${notices}
    ${when(held.matters, () => card(titled('Held back', held),
      quiet('These are due. They go when their brake lets them, or are spared if the taint goes first.'), held.content))}
    ${card(titled('Counting down', ahead), ahead.content)}
    ${when(items?.length, () => card('Lately evicted',
      listing('evicted pods', items.map(({ data }) => data.pod), (page) => table(GONE_COLUMNS, page), { size: 10, loadMore })))}`;
}
