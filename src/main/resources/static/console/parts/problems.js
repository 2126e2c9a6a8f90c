// A refusal, in the words and units of the form that led to it.

import { html, nothing } from '../lit.js';
import { duration } from '../time.js';
import { readable, revealed, when } from './basics.js';

/** By the member of a request that each fills. */
export const LABELS = {
  name: 'Name',
  reason: 'Reason',
  nodeNames: 'Nodes',
  labelSelector: 'Label selector',
  add: 'Taint',
  remove: 'Taint',
  key: 'Taint key',
  holder: 'Holder',
  startsAt: 'Starts',
  ttlSeconds: 'Ends',
  respectBudgetsForSeconds: 'Minutes for which budgets may hold an eviction back',
  forceAfterSeconds: 'Minutes for which budgets may hold an eviction back',
  timeoutSeconds: 'Minutes after which a drained node has failed',
  letFinishSeconds: 'Minutes in which pods may finish by themselves',
  soakSeconds: 'Minutes to watch a node before the next one goes',
  maxUnavailable: 'Nodes out at a time',
  maxFailed: 'Failed nodes to tolerate',
  domainLabel: 'One domain at a time',
  windows: 'Windows',
  cron: 'Cron',
  timeZone: 'Time zone',
  durationSeconds: 'Hours',
  repeat: 'Repeat at every window',
};

export function problemBox(problem, remedy = nothing) {
  const box = () => html`
    <div class="problem" role="alert">
      <strong>${problem.title ?? 'The console failed'}</strong>
      ${explanation(problem)}
      ${remedy}
    </div>`;
  return when(problem, () => revealed(problem, box()));
}

function explanation({ title, message, errors = [] }) {
  return errors.length
    ? html`<ul>${errors.map(fault)}</ul>`
    : when(message !== title, () => html`<p>${readable(message)}</p>`);
}

function fault({ pointer, detail }) {
  const member = pointer.split('/').findLast((step) => Object.hasOwn(LABELS, step));
  const text = member?.endsWith('Seconds') ? detail.replace(/(?<!-)\b\d+\b/g, duration) : readable(detail);
  return html`<li>${member ? `${LABELS[member]}:` : html`<code>${pointer}</code>`} ${text}</li>`;
}
