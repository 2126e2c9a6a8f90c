// Pods that are counting down, on one time axis.

import { h, region } from '../dom.js';
import { card, nodeLink, podName, quiet, table } from '../parts.js';
import { chip } from '../taints.js';
import { duration, everySecond, moment, secondsUntil } from '../time.js';

/** The axis is logarithmic, so that both seconds and hours can be told apart on it. */
const MARKS_SECONDS = [10, 60, 600, 3600, 6 * 3600];
const HORIZON_SECONDS = 24 * 3600;
const SOON_SECONDS = 60;

/** Without pods it shows the text for that case, or nothing. */
export function podTimeline(signal, whenEmpty) {
  const { element, show } = region(({ title, pods }) =>
    (pods.length > 0 ? card(title, rows(pods)) : whenEmpty && quiet(whenEmpty)));

  function moveBars() {
    for (const bar of element.querySelectorAll('.bar')) {
      const seconds = secondsUntil(bar.dataset.until);
      place(bar, seconds).classList.toggle('soon', seconds < SOON_SECONDS);
    }
  }

  everySecond(signal, moveBars);
  return {
    element,
    show(title, pods) {
      show({ title, pods });
      moveBars();
    },
  };
}

export function cause({ countdowns, evictAt, group }) {
  const first = countdowns.find((countdown) => countdown.evictAt === evictAt);
  if (!first) {
    return `goes with its group ${group}`;
  }
  const grace = first.toleration ? `tolerated for ${duration(first.toleration.tolerationSeconds)}` : 'not tolerated';
  return [chip(first.taint), ' ', h('small', {}, first.device && `on ${first.device.name}, `, grace)];
}

function rows(pods) {
  const marks = MARKS_SECONDS.map((seconds) => place(h('span', {}, duration(seconds)), seconds));
  return table(['Due', 'Pod', 'Node', 'Why', h('div', { class: 'axis', 'aria-hidden': 'true' }, marks)], pods, (pod) => [
    h('b', {}, moment(pod.evictAt)),
    podName(pod),
    nodeLink(pod.nodeName),
    cause(pod),
    h('div', { class: 'bar', 'data-until': pod.evictAt }),
  ]);
}

function place(element, seconds) {
  const share = Math.log1p(Math.max(0, seconds)) / Math.log1p(HORIZON_SECONDS);
  element.style.setProperty('--at', `${100 * Math.min(1, share)}%`);
  return element;
}
