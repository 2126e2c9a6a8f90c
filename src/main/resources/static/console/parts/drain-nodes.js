// What can be done about one node of a drain. Each node has its own state, so that no click waits for another.

import { change } from '../data/actions.js';
import { call, path, SLOW_MILLIS } from '../data/api.js';
import { fleet } from '../data/feed.js';
import { findNodes } from '../data/search.js';
import { html } from '../lit.js';
import { address, remember, update } from '../page.js';
import { moment } from '../time.js';
import { podLink, question, readable, when } from './basics.js';
import { field } from './fields.js';
import { problemBox } from './problems.js';

const IN_HAND = ['Draining', 'Drained', 'Verifying'];
const WAYS_OUT = new Map([
  ['Budget', ['force', 'Force…']],
  ['Room', ['strand', 'Allow stranding…']],
]);
const QUESTIONS = {
  fail: { text: 'It stays closed.', yes: 'Mark it as failed', step: 'complete', body: { failed: true } },
  skip: { text: 'It opens with its pods, and nobody has worked on it.', yes: 'Skip it', step: 'skip', body: {} },
  pass: {
    text: 'It opens without having passed its test.',
    yes: 'Open it',
    step: 'complete',
    body: { verified: true },
  },
};

export const isClosed = ({ state }) => IN_HAND.includes(state) || state === 'Failed';
export const failedFirst = (nodes) =>
  nodes.toSorted((one, other) => (other.state === 'Failed') - (one.state === 'Failed'));
export const isFoundBy = ({ name }, text) =>
  fleet.byName.has(name) && findNodes([fleet.byName.get(name)], text).length > 0;
export const stateCell = ({ state, since }) => html`${state} <small>${since && moment(since)}</small>`;

export function waitCell({ state, waitingFor, reason }) {
  return readable(waitingFor?.detail ?? reason) ?? (state === 'Drained' && 'until you say that the work is over');
}

export function testCell({ state, verification }) {
  return when(verification, () => {
    const { exit } = verification;
    const unreported = state === 'Verifying' ? 'is running' : 'reported nothing';
    const said = exit
      ? `ended with exit code ${exit.exitCode ?? 'unknown'}${exit.reason ? `: ${exit.reason}` : ''}`
      : unreported;
    return html`${podLink(verification)} ${said}`;
  });
}

export function nodeActions(drain, node) {
  const state = remember(`node ${node.name} of ${drain.name}`);
  const target = (step) => path`drains/${drain.name}/nodes/${node.name}/${step}`;
  const send = (step, body) => change(state, () => call('POST', target(step), { body, millis: SLOW_MILLIS }));
  const button = (text, label, act) => html`<button aria-label=${label} @click=${act}>${text}</button>`;
  const ask = (asking) => () => update(state, { asking, askedIn: node.state, reason: '' });
  // It stays once the node is Done, so that the keyboard keeps its place.
  const completes = ['Drained', 'Failed'].includes(node.state);
  const text = node.state === 'Failed' && drain.verify ? 'Test again' : 'Complete';
  const complete = html`
    <button aria-label="${text} ${node.name}" aria-disabled=${!completes}
      @click=${() => completes && send('complete', {})}>${text}</button>`;
  const isAhead = ['Waiting', 'Draining'].includes(node.state);
  const [way, wayText] = WAYS_OUT.get(node.waitingFor?.reason) ?? [];
  const wayOut = () =>
    html`<a class="button" href=${address(`drain-settings/${drain.name}`, { to: way })}>${wayText}</a>`;
  const untested = drain.verify && ['Verifying', 'Failed'].includes(node.state);
  return html`
    <span class="actions" aria-busy=${Boolean(state.busy)}>
      ${when(!isAhead, () => complete)}
      ${when(node.state === 'Drained', () => button('Failed…', `Mark ${node.name} as failed`, ask('fail')))}
      ${when(untested, () => button('Open…', `Open ${node.name} untested`, ask('pass')))}
      ${when(isAhead, () => button('Skip…', `Skip ${node.name}`, ask('skip')))}
      ${when(way, wayOut)}
    </span>
    ${problemBox(state.error)}
    ${when(state.asking && state.askedIn === node.state, () => confirmation(state, send))}`;
}

function confirmation(state, send) {
  const { text, yes, step, body } = QUESTIONS[state.asking];
  const proceed = () => send(step, { ...body, reason: state.reason || undefined });
  return question([html`<p>${text}</p>`, field('Why', state, 'reason')], yes, proceed, () =>
    update(state, { asking: null }),
  );
}
