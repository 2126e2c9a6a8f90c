// The latest events of one node and its pods.

import { LARGEST_PAGE, get } from '../api.js';
import { h, region } from '../dom.js';
import { typeOf } from '../feed.js';
import { card, podName, quiet, table } from '../parts.js';
import { chip } from '../taints.js';
import { moment } from '../time.js';

const KEPT = 50;

export function nodeHistory(node, signal) {
  const { element, show } = region((events) => card('History', events.length === 0
    ? quiet('Nothing within the time that events are kept.')
    : table(['When', 'What', 'By'], events, (event) => [moment(event.time), describe(event), event.actor])));
  let latest = [];
  let after;

  /** The feed only reads forwards, so it is read to its head, and from there the next time. */
  async function refresh() {
    let page;
    do {
      page = await get('events', { node, after, limit: LARGEST_PAGE }, signal).catch((error) => {
        [latest, after] = [[], undefined];
        throw error;
      });
      latest = [...latest, ...page.items].slice(-KEPT);
      after = page.cursor;
    } while (page.items.length > 0);
    show(latest.toReversed());
  }

  return { element, refresh };
}

function describe(event) {
  const verb = typeOf(event).split('.')[1].replaceAll('-', ' ');
  const { pod, added = [], removed = [] } = event.data;
  if (pod) {
    return [podName(pod), ` ${verb}`, verb === 'evicted' && h('span', { class: 'quiet' }, ` · ${pod.disruption.message}`)];
  }
  return [`Node ${verb}`, added.map((taint) => [' · added ', chip(taint)]), removed.map((taint) => [' · removed ', chip(taint)])];
}
