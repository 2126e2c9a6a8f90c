// Taint with preview: a dry run shows the victims, and the real change may evict no more than those.

import { Problem, call } from '../api.js';
import { fill, h } from '../dom.js';
import { card, count, errorArea, field, nodeLink, onSubmit, podName, problemBox, quiet, someNodes, table } from '../parts.js';
import { chip, parseChange } from '../taints.js';
import { duration } from '../time.js';
import { nodePicker } from './picker.js';

const LIFETIMES_SECONDS = [900, 3600, 4 * 3600, 86400, 7 * 86400];
const TOO_MANY_EVICTIONS = 'urn:taintd:problem:too-many-evictions';

export function taintView({ query, signal }) {
  const picker = nodePicker(query, signal);
  const taint = h('input', { class: 'code', required: true, placeholder: 'gpu-error=xid79:NoExecute', spellcheck: 'false', autocapitalize: 'off' });
  const reason = h('input', { maxlength: 1024, placeholder: 'for whoever finds it later' });
  const lifetime = h('select', {},
    h('option', { value: '' }, 'never'),
    LIFETIMES_SECONDS.map((value) => h('option', { value }, `after ${duration(value)}`)));
  const errors = errorArea();
  const outcome = h('div', { class: 'stack', 'aria-live': 'polite' });
  let edits = 0;

  /** What is confirmed must be what was previewed, so any edit withdraws the preview, even one on its way. */
  function withdraw() {
    edits++;
    fill(outcome, card('Preview', quiet('Nothing changes until you have seen who would be evicted, and confirm.')));
  }

  async function preview(notice) {
    withdraw();
    const asked = edits;
    const selection = picker.selection();
    if (!selection) {
      throw new Problem({ title: 'Pick at least one node, or give a label selector' });
    }
    const terms = { reason: reason.value || undefined, ttlSeconds: Number(lifetime.value) || undefined };
    const change = { ...selection, ...parseChange(taint.value, terms) };
    const impact = await call('POST', 'taint-changes', { query: { dryRun: true }, body: change });
    if (asked === edits) {
      const confirm = () => errors.attempt(() => apply({ ...change, maxEvictions: impact.evictions.length }));
      fill(outcome, notice, card('Preview', impactReport(impact, 'would'), confirmation(impact, confirm)));
    }
  }

  async function apply(change) {
    try {
      const impact = await call('POST', 'taint-changes', { body: change });
      fill(outcome, card('Done', impactReport(impact, 'will'), h('p', {}, h('a', { href: '#/countdowns' }, 'Watch the countdowns'))));
      outcome.querySelector('a').focus();
    } catch (error) {
      if (error.type !== TOO_MANY_EVICTIONS) {
        throw error;
      }
      await preview(problemBox({ title: 'Nothing was changed: more pods would go than you confirmed', message: error.message }));
    }
  }

  withdraw();
  return [
    h('h1', {}, 'Taint nodes'),
    h('div', { class: 'columns' },
      h('form', { class: 'card', input: withdraw, submit: onSubmit(() => errors.attempt(preview)) },
        picker.elements,
        field('Taint', taint, 'As kubectl spells it: key=value:Effect adds, and key:Effect- releases your hold.'),
        h('div', { class: 'toolbar' }, field('Reason', reason), field('Expires', lifetime), h('button', { class: 'primary' }, 'Preview'))),
      h('div', { class: 'stack' }, errors.element, outcome)),
  ];
}

function confirmation({ nodes, evictions }, confirm) {
  const evicts = evictions.length > 0;
  return nodes.length > 0 && h('form', { submit: onSubmit(confirm) },
    h('button', { class: evicts ? 'danger' : 'primary' }, evicts ? `Confirm and evict ${count(evictions.length, 'pod')}` : 'Confirm'));
}

function impactReport({ nodes, evictions, spared, staying }, tense) {
  if (nodes.length === 0) {
    return h('p', {}, 'This changes no node.');
  }
  const when = ({ evictAfterSeconds: seconds }) => (seconds === 0 ? 'at once' : `after ${duration(seconds)}`);
  const others = (pods, fate) => pods.length > 0 && h('details', {},
    h('summary', {}, `${count(pods.length, 'pod')} ${tense} ${fate}`),
    table(['Pod', 'Node'], pods, (pod) => [podName(pod), nodeLink(pod.nodeName)]));
  return [
    h('p', {}, `On ${count(nodes.length, 'node')}: `, someNodes(nodes, 5)),
    h('h3', {}, `${evictions.length ? count(evictions.length, 'pod') : 'No pod'} ${tense} be evicted`),
    evictions.length > 0 && table(['Pod', 'Node', 'When', 'Why'], evictions, (pod) =>
      [podName(pod), nodeLink(pod.nodeName), h('b', { class: 'unbroken' }, when(pod)), pod.group ? `with its group ${pod.group}` : chip(pod.taint)]),
    others(spared, 'be spared'),
    others(staying, 'stay, tolerating it for ever'),
  ];
}
