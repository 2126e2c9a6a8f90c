// One drain: a map of its nodes by state, what it waits for, and its controls.

import { change } from '../data/actions.js';
import { SLOW_MILLIS, call, path } from '../data/api.js';
import { naturally } from '../data/feed.js';
import { watch, watchList } from '../data/queries.js';
import { guard, html } from '../lit.js';
import { remember, update } from '../page.js';
import { card, count, facts, nodeLink, problemBox, question, when } from '../parts/basics.js';
import { DRAIN_STATES, progress, sizeOf } from '../parts/drains.js';
import { listing, table } from '../parts/lists.js';
import { legend, tileMap } from '../parts/tiles.js';
import { duration, moment } from '../time.js';

export function drainView([name]) {
  const target = path`drains/${name}`;
  const { data: drain, missing } = watch(target);
  const nodes = watchList(`${target}/nodes`).data?.items;
  const state = remember('drain');
  const send = (method, rest, body) => change(state, () => call(method, target + rest, { body, millis: SLOW_MILLIS }));
  const finished = drain?.phase === 'Done' && !drain.repeat;
  return html`
    <div class="toolbar">
      <h1>Drain ${name}</h1>
      ${when(drain, () => html`
        ${when(!finished, () => (drain.paused
          ? html`<button @click=${() => update(state, { asking: 'resume' })}>Resume…</button>`
          : html`<button @click=${() => send('PATCH', '', { paused: true })}>Pause</button>`))}
        <button @click=${() => update(state, { asking: 'cancel' })}>${finished ? 'Delete' : 'Cancel'} drain…</button>`)}
    </div>
    ${problemBox(state.error)}
    ${when(missing, () => html`<p class="banner">No drain has this name now. <a href="#/drains">See all drains</a></p>`)}
    ${when(drain && state.asking, () => confirmation(drain, state, send))}
    ${when(drain, () => card(drain.phase, progress(drain), settings(drain)))}
    ${when(drain && nodes, () => html`
      ${inHand(nodes, (node, failed) => send('POST', path`/nodes/${node}/complete`, { failed }))}
      ${card('Nodes', legend(DRAIN_STATES, sizeOf(drain), (name) => drain.counts[name.toLowerCase()]), guard([nodes], () => map(nodes)))}
      ${waiting(nodes)}`)}`;
}

function confirmation({ counts }, state, send) {
  const dismiss = () => update(state, { asking: null });
  return state.asking === 'resume'
    ? question(`${count(counts.waiting, 'waiting node')} will be drained in turn.`, 'Resume draining', () => send('PATCH', '', { paused: false }), dismiss)
    : question(`This opens ${count(counts.draining + counts.drained + counts.failed, 'closed node')} to pods again, whether or not the work on them is over.`,
      'Remove it and open its nodes', () => send('DELETE', ''), dismiss);
}

function settings({ phase, reason, labelSelector, maxUnavailable, domainLabel, windows = [], startedAt, finishedAt }) {
  return facts({
    Stopped: phase === 'Halted' && 'Too many nodes have failed. Complete them to go on.',
    Reason: reason,
    Selects: labelSelector,
    Pace: `${maxUnavailable} at a time${domainLabel ? `, within one ${domainLabel}` : ''}`,
    Windows: windows.map(({ cron, timeZone, durationSeconds }) => html`<span><code>${cron}</code> ${timeZone} for ${duration(durationSeconds)}</span>`),
    Started: startedAt && moment(startedAt),
    Finished: finishedAt && moment(finishedAt),
  });
}

const map = (nodes) => tileMap(DRAIN_STATES, nodes.toSorted((one, other) => naturally(one.name, other.name)).map(({ name, state, waitingFor }) =>
  ({ name, state, note: state, title: waitingFor ? `${state}, ${waitingFor.detail}` : state })));

function inHand(nodes, complete) {
  const closed = nodes.filter(({ state }) => !['Waiting', 'Done'].includes(state));
  const actions = ({ name, state }) => when(state !== 'Draining', () => html`<span class="actions">
    <button aria-label="Complete ${name}" @click=${() => complete(name, false)}>Complete</button>
    ${when(state === 'Drained', () => html`<button aria-label="Mark ${name} as failed" @click=${() => complete(name, true)}>Failed</button>`)}</span>`);
  return when(closed.length, () => card('In hand', listing('nodes in hand', closed, (page) => table({
    Node: ({ name }) => nodeLink(name),
    State: ({ state, since }) => html`${state} <small>${since && moment(since)}</small>`,
    'Waits for': ({ state, waitingFor, reason }) => waitingFor?.detail ?? reason ?? (state === 'Drained' && 'your word that the work is over'),
    Actions: actions,
  }, page))));
}

/** Those that only wait for their turn come last. */
function waiting(nodes) {
  const isBlocked = ({ waitingFor }) => waitingFor && waitingFor.reason !== 'Turn';
  const queue = nodes.filter(({ state }) => state === 'Waiting').sort((one, other) => Boolean(isBlocked(other)) - Boolean(isBlocked(one)));
  return when(queue.length, () => card('Waiting', listing('waiting nodes', queue, (page) => table({
    Node: ({ name }) => nodeLink(name), For: ({ waitingFor }) => waitingFor?.reason, Why: ({ waitingFor }) => waitingFor?.detail,
  }, page), { size: 10 })));
}
