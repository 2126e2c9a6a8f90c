// "Why can't my pod run?": a pasted manifest, judged on the fleet, and the pods that are pending now.

import { attempt } from '../data/actions.js';
import { call, SLOW_MILLIS } from '../data/api.js';
import { html, live } from '../lit.js';
import { remember, update } from '../page.js';
import { card, count, podLink, quiet, readable, warningList, when } from '../parts/basics.js';
import { onSubmit } from '../parts/fields.js';
import { listing, podList } from '../parts/lists.js';
import { problemBox } from '../parts/problems.js';
import { iso, moment, now } from '../time.js';
import { MOST_NODES, workloadCard } from './verdicts.js';

const EXAMPLE = `apiVersion: v1
kind: Pod
metadata: {name: train}
spec:
  tolerations: [{key: dedicated, value: ml, effect: NoSchedule}]
  containers:
    - {name: train, image: train, resources: {requests: {cpu: "12"}}}
`;

/** Kept while the user looks at other views. */
const input = { text: '', beforeExample: '' };

export function whyView() {
  const state = remember('why');
  async function explain() {
    const { text } = input;
    state.result = null;
    const request = { query: { limit: MOST_NODES }, body: text, millis: SLOW_MILLIS };
    state.result = { text, report: await call('POST', 'manifests/evaluations', request), at: iso(now()) };
  }
  const undoable = input.text === EXAMPLE && input.beforeExample;
  const swap = () =>
    update(input, undoable ? { text: input.beforeExample } : { text: EXAMPLE, beforeExample: input.text });
  const pending = podList(
    'pending pods',
    'pods',
    { phase: 'Pending' },
    { Pod: podLink, Why: (pod) => readable(pod.pendingReason) },
  );
  return html`
    <h1>Why can’t my pod run?</h1>
    <form class="card" aria-busy=${Boolean(state.busy)} @submit=${onSubmit(() => attempt(state, explain))}>
      <label>Manifest
        <textarea class="code" rows="9" required spellcheck="false" .value=${live(input.text)}
          @input=${({ target }) => update(input, { text: target.value })}></textarea>
        <small>
          Kubernetes YAML or JSON. It is judged on this fleet, or on the Nodes that it holds. Nothing is stored.
        </small>
      </label>
      <div class="toolbar">
        <button class="primary">Explain</button>
        <button type="button" @click=${swap}>${undoable ? 'Undo the example' : 'Use an example'}</button>
      </div>
    </form>
    ${problemBox(state.error)}
    ${when(state.result, () => result(state.result))}
    ${when(pending.matters, () => card(`Pending now: ${count(pending.total, 'pod')}`, pending.content))}`;
}

function result({ text, at, report: { workloads, warnings, skipped } }) {
  const isCurrent = text === input.text;
  const outdated = html`
    <p class="banner" role="status">The manifest has changed since this result. Explain it again.</p>`;
  const passedOver = (page) => page.map(({ kind, name, reason }) => quiet(`Passed over ${kind} ${name}: ${reason}`));
  return html`
    ${isCurrent ? quiet(html`Judged ${moment(at)}.`) : outdated}
    <div class="stack ${isCurrent ? '' : 'outdated'}">
      ${when(warnings.length, () => listing('warnings', warnings, warningList))}
      ${workloadList(workloads)}
      ${when(skipped.length, () => listing('skipped objects', skipped, passedOver))}
    </div>`;
}

function workloadList(workloads) {
  const cards = (page) => page.map((workload) => workloadCard(workload, workloads.indexOf(workload)));
  return listing('workloads', workloads, cards, {
    size: 5,
    textOf: ({ kind, name }) => `${kind} ${name}`,
    empty: 'Nothing to judge. Paste a Pod without a nodeName, or a workload such as a Deployment.',
  });
}
