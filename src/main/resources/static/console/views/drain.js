// One drain: a map of its nodes by state, what it waits for, and its controls.

import { change } from '../data/actions.js';
import { call, path, SLOW_MILLIS } from '../data/api.js';
import { naturally } from '../data/feed.js';
import { watch, watchList } from '../data/queries.js';
import { guard, html } from '../lit.js';
import { remember, update } from '../page.js';
import { banner, card, count, facts, nodeLink, problemBox, question, when } from '../parts/basics.js';
import { DRAIN_STATES, progress, sizeOf } from '../parts/drains.js';
import { pagedTable } from '../parts/lists.js';
import { legend, tileMap } from '../parts/tiles.js';
import { duration, moment } from '../time.js';

const WAITING_COLUMNS = {
  Node: ({ name }) => nodeLink(name),
  For: ({ waitingFor }) => waitingFor?.reason,
  Why: ({ waitingFor }) => waitingFor?.detail,
};

export function drainView([name]) {
  const target = path`drains/${name}`;
  const { data: drain, missing } = watch(target);
  const nodes = watchList(`${target}/nodes`).data?.items;
  const state = remember('drain');
  const send = (method, rest, body) => change(state, () => call(method, target + rest, { body, millis: SLOW_MILLIS }));
  const complete = (node, failed) => send('POST', path`/nodes/${node}/complete`, { failed });
  return html`
    <div class="toolbar">
      <h1>Drain ${name}</h1>
      ${when(drain, () => controls(drain, state, send))}
    </div>
    ${problemBox(state.error)}
    ${when(missing, () => banner(html`No drain has this name now. <a href="#/drains">See all drains</a>`))}
    ${when(drain && state.asking, () => confirmation(drain, state, send))}
    ${when(drain, () => card(drain.phase, progress(drain), settings(drain)))}
    ${when(drain && nodes, () => [inHand(nodes, complete), map(drain, nodes), waiting(nodes)])}`;
}

function controls({ phase, repeat, paused }, state, send) {
  const finished = phase === 'Done' && !repeat;
  const pause = paused
    ? html`<button @click=${() => update(state, { asking: 'resume' })}>Resume…</button>`
    : html`<button @click=${() => send('PATCH', '', { paused: true })}>Pause</button>`;
  return html`
    ${when(!finished, () => pause)}
    <button @click=${() => update(state, { asking: 'cancel' })}>${finished ? 'Delete' : 'Cancel'} drain…</button>`;
}

function confirmation({ counts }, state, send) {
  const dismiss = () => update(state, { asking: null });
  if (state.asking === 'resume') {
    const text = `${count(counts.waiting, 'waiting node')} will be drained in turn.`;
    return question(text, 'Resume draining', () => send('PATCH', '', { paused: false }), dismiss);
  }
  const closed = count(counts.draining + counts.drained + counts.failed, 'closed node');
  const text = `This opens ${closed} to pods again, whether or not the work on them is over.`;
  return question(text, 'Remove it and open its nodes', () => send('DELETE', ''), dismiss);
}

function settings({ phase, reason, labelSelector, maxUnavailable, domainLabel, windows = [], startedAt, finishedAt }) {
  const schedule = ({ cron, timeZone, durationSeconds }) =>
    html`<span><code>${cron}</code> ${timeZone} for ${duration(durationSeconds)}</span>`;
  return facts({
    Stopped: phase === 'Halted' && 'Too many nodes have failed. Complete them to go on.',
    Reason: reason,
    Selects: labelSelector,
    Pace: `${maxUnavailable} at a time${domainLabel ? `, within one ${domainLabel}` : ''}`,
    Windows: windows.map(schedule),
    Started: startedAt && moment(startedAt),
    Finished: finishedAt && moment(finishedAt),
  });
}

function map(drain, nodes) {
  const amountOf = (state) => drain.counts[state.toLowerCase()];
  const byName = (one, other) => naturally(one.name, other.name);
  const tiles = guard([nodes], () => tileMap(DRAIN_STATES, nodes.toSorted(byName).map(tile)));
  return card('Nodes', legend(DRAIN_STATES, sizeOf(drain), amountOf), tiles);
}

function tile({ name, state, waitingFor }) {
  return { name, state, note: state, title: waitingFor ? `${state}, ${waitingFor.detail}` : state };
}

function inHand(nodes, complete) {
  const closed = nodes.filter(({ state }) => !['Waiting', 'Done'].includes(state));
  const columns = {
    Node: ({ name }) => nodeLink(name),
    State: ({ state, since }) => html`${state} <small>${since && moment(since)}</small>`,
    'Waits for': ({ state, waitingFor, reason }) =>
      waitingFor?.detail ?? reason ?? (state === 'Drained' && 'your word that the work is over'),
    Actions: (node) => when(node.state !== 'Draining', () => actions(node, complete)),
  };
  return when(closed.length, () => card('In hand', pagedTable('nodes in hand', closed, columns)));
}

function actions({ name, state }, complete) {
  const fail = html`<button aria-label="Mark ${name} as failed" @click=${() => complete(name, true)}>Failed</button>`;
  return html`
    <span class="actions">
      <button aria-label="Complete ${name}" @click=${() => complete(name, false)}>Complete</button>
      ${when(state === 'Drained', () => fail)}
    </span>`;
}

/** Those that only wait for their turn come last. */
function waiting(nodes) {
  const isBlocked = ({ waitingFor }) => Boolean(waitingFor) && waitingFor.reason !== 'Turn';
  const queue = nodes.filter(({ state }) => state === 'Waiting');
  queue.sort((one, other) => isBlocked(other) - isBlocked(one));
  return when(queue.length, () => card('Waiting', pagedTable('waiting nodes', queue, WAITING_COLUMNS, { size: 10 })));
}
