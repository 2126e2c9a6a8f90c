// Who goes when and why, what is held back, and the pause switch.

import { call, get } from '../api.js';
import { h, region } from '../dom.js';
import { isAboutPods, isAboutPolicy, keepFresh, onEvent, typeOf } from '../feed.js';
import { card, count, errorArea, field, nodeLink, onSubmit, podName, quiet, table } from '../parts.js';
import { everySecond, moment, secondsUntil } from '../time.js';
import { cause, podTimeline } from './timeline.js';

const SHOWN = 200;
const RECENT = 10;
const BRAKES = { Paused: 'the pause', RateLimit: 'the rate limit', Budget: 'a disruption budget' };

export function countdownsView({ signal }) {
  const loading = errorArea();
  const switching = errorArea();
  const brakes = region((policy) => pauseSwitch(policy, (patch) => switching.attempt(() => call('PATCH', 'eviction-policy', { body: patch }))));
  const heldBack = region(heldBackCard);
  const timeline = podTimeline(signal, 'A countdown starts, and shows here, when a pod meets a NoExecute taint that it tolerates for a limited time.');
  const gone = region(goneCard);
  let ahead = [];
  let evicted = [];

  const matters = (event) => isAboutPolicy(event) || isAboutPods(event) || typeOf(event).startsWith('disruption-budget.');
  const refresh = keepFresh(signal, matters, () => loading.attempt(async () => {
    const [policy, page] = await Promise.all([get('eviction-policy', {}, signal), get('evictions', { limit: SHOWN }, signal)]);
    const more = Boolean(page.next);
    ahead = page.items.filter((pod) => !pod.heldBy);
    brakes.show(policy);
    heldBack.show({ pods: page.items.filter((pod) => pod.heldBy), more: more && ahead.length === 0 });
    timeline.show(`Counting down: ${more ? 'the next ' : ''}${count(ahead.length, 'pod')}`, ahead);
    gone.show(evicted);
  }));
  onEvent(signal, (event) => {
    if (typeOf(event) === 'pod.evicted') {
      evicted = [event.data.pod, ...evicted].slice(0, RECENT);
    }
  });
  everySecond(signal, () => {
    // No event tells that a pod has fallen due and is held back.
    if (ahead.some((pod) => secondsUntil(pod.evictAt) <= 0)) {
      refresh();
    }
  });

  return [
    h('div', { class: 'toolbar' }, h('h1', {}, 'Countdowns'), brakes.element),
    [switching, loading, heldBack, timeline, gone].map((part) => part.element),
  ];
}

function pauseSwitch({ paused, maxPerSecond }, change) {
  const reason = h('input', { placeholder: 'optional', maxlength: 1024 });
  const flip = () => change({ paused: !paused, reason: reason.value || null });
  return h('form', { class: 'toolbar', submit: onSubmit(flip) },
    maxPerSecond && quiet(`At most ${maxPerSecond} a second`),
    !paused && field('Reason', reason),
    h('button', { class: paused ? 'danger' : 'primary' }, paused ? 'Resume evictions' : 'Pause evictions'));
}

function heldBackCard({ pods, more }) {
  return pods.length > 0 && card(`Held back: ${more ? 'more than ' : ''}${count(pods.length, 'pod')}`,
    quiet('These are due. They go when the brake lets them, or are spared if the taint goes first.'),
    table(['Pod', 'Node', 'Why', 'Due', 'Held by'], pods, (pod) =>
      [podName(pod), nodeLink(pod.nodeName), cause(pod), moment(pod.evictAt), h('b', {}, BRAKES[pod.heldBy] ?? pod.heldBy)]));
}

function goneCard(pods) {
  return pods.length > 0 && card('Just evicted', table(['Pod', 'Node', 'Why', 'When'], pods, (pod) =>
    [podName(pod), nodeLink(pod.nodeName), pod.disruption.message, moment(pod.disruption.time)]));
}
