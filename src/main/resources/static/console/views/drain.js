// One drain: how far it is, what it waits for, a map of its nodes, and its controls.

import { change } from '../data/actions.js';
import { call, path, SLOW_MILLIS } from '../data/api.js';
import { naturally } from '../data/feed.js';
import { preview } from '../data/previews.js';
import { watch, watchList } from '../data/queries.js';
import { guard, html } from '../lit.js';
import { remember, update } from '../page.js';
import { banner, card, count, facts, nodeLink, question, when } from '../parts/basics.js';
import { failedFirst, isClosed, isFoundBy, nodeActions, stateCell, testCell, waitCell } from '../parts/drain-nodes.js';
import { DRAIN_STATES, progress, situation, sizeOf } from '../parts/drains.js';
import { tick } from '../parts/fields.js';
import { guardedQuestion } from '../parts/impact.js';
import { pagedTable, steady } from '../parts/lists.js';
import { problemBox } from '../parts/problems.js';
import { legend, tileMap } from '../parts/tiles.js';
import { moment, secondsUntil } from '../time.js';
import { settingsFacts } from './drain-form.js';

export function drainView([name]) {
  const target = path`drains/${name}`;
  const { data: drain, missing } = watch(target);
  const nodes = watchList(`${target}/nodes`).data?.items;
  const removal = remember('removal', () => ({ keepFailed: true }));
  const pause = when(drain, () => pauseSwitch(target, drain));
  const isOver = drain?.phase === 'Done' && !drain.repeat;
  const controls = () => html`
    ${when(!isOver, () => pause.control)}
    <a class="button" href="#/drain-settings/${name}">Change settings…</a>
    <button aria-busy=${Boolean(removal.busy)} @click=${() => update(removal, { asking: true })}>
      ${isOver ? 'Delete' : 'Cancel'} drain…
    </button>`;
  const gone = removal.done ? 'The drain is removed.' : 'No drain has this name now.';
  return html`
    <div class="toolbar"><h1>Drain ${name}</h1>${when(drain, controls)}</div>
    ${when(drain, () => pause.notices)}
    ${problemBox(removal.error)}
    ${when(missing, () => banner(html`${gone} <a href="#/drains">See all drains</a>`))}
    ${when(drain && removal.asking, () => askToRemove(target, drain, removal))}
    ${when(drain, () => card(situation(drain), progress(drain), timetable(drain)))}
    ${when(drain && nodes, () => [inHand(drain, nodes), waiting(drain, nodes), map(drain, nodes)])}
    ${when(drain, () => card('Settings', facts(settingsFacts(drain))))}`;
}

function pauseSwitch(target, { paused, counts }) {
  const [pausing, resuming] = [remember('pause'), remember('resume')];
  if (!paused) {
    resuming.outcome = null;
  }
  const pause = () => change(pausing, () => call('PATCH', target, { body: { paused: true }, millis: SLOW_MILLIS }));
  const request = { method: 'PATCH', target, body: () => ({ paused: false }), letsDrainGoOn: counts.waiting > 0 };
  const resume = () => preview(resuming, () => request);
  const control = paused
    ? html`<button aria-busy=${Boolean(resuming.busy)} @click=${resume}>Resume…</button>`
    : html`<button aria-busy=${Boolean(pausing.busy)} @click=${pause}>Pause</button>`;
  const text = `${count(counts.waiting, 'waiting node')} will be drained in turn.`;
  return { control, notices: [problemBox(pausing.error), guardedQuestion(resuming, text, 'Resume draining')] };
}

function askToRemove(target, { counts }, state) {
  const suspect = counts.failed + counts.verifying;
  const opened = count(counts.draining + counts.drained + (state.keepFailed ? 0 : suspect), 'closed node');
  const content = html`
    <p>This opens ${opened} to pods again, whether or not the work on them is over.</p>
    ${when(suspect, () => tick(`Keep ${count(suspect, 'Failed or Verifying node')} closed`, state, 'keepFailed'))}`;
  async function remove() {
    await call('DELETE', target, { query: { keepFailed: state.keepFailed }, millis: SLOW_MILLIS });
    state.done = true;
  }
  const dismiss = () => update(state, { asking: false });
  return question(content, 'Remove it and open its nodes', () => change(state, remove), dismiss);
}

function timetable({ phase, trigger, counts, pausedBy = [], startedAt, finishedAt, estimatedFinishAt, nextOpening }) {
  // The row is there from the start, so that the buttons beneath do not move when the first node is done.
  const isAhead = estimatedFinishAt && secondsUntil(estimatedFinishAt) > 0;
  const otherwise = counts.done ? 'when the remaining nodes are done' : 'known once a node is done';
  const estimate = isAhead ? moment(estimatedFinishAt) : otherwise;
  return facts({
    Stopped: phase === 'Halted' && 'Too many nodes have failed. Complete them to go on.',
    Alerts: pausedBy.map(({ holder, reason }) => html`<span>${reason ?? holder}</span>`),
    Started: startedAt && moment(startedAt),
    [finishedAt ? 'Finished' : 'Finishes']: finishedAt ? moment(finishedAt) : !trigger && estimate,
    'Next opens': nextOpening && moment(nextOpening),
  });
}

function map(drain, nodes) {
  const amountOf = (state) => drain.counts[state.toLowerCase()];
  const byName = (one, other) => naturally(one.name, other.name);
  const tiles = guard([nodes], () => tileMap(DRAIN_STATES, nodes.toSorted(byName).map(tile)));
  return card('Nodes', legend(DRAIN_STATES, sizeOf(drain), amountOf), tiles);
}

function tile({ name, state, skipped, waitingFor }) {
  return {
    name,
    state,
    note: skipped ? 'Skipped' : state,
    title: waitingFor ? `${state} for: ${waitingFor.reason}` : state,
  };
}

const inHand = (drain, nodes) => nodeCard('In hand', drain, nodes, failedFirst(nodes.filter(isClosed)));

/** Those that only wait for their turn come last. */
function waiting(drain, nodes) {
  const isBlocked = ({ waitingFor }) => Boolean(waitingFor) && waitingFor.reason !== 'Turn';
  const queue = nodes.filter(({ state }) => state === 'Waiting');
  queue.sort((one, other) => isBlocked(other) - isBlocked(one));
  return nodeCard('Waiting', drain, nodes, queue, 10);
}

function nodeCard(title, drain, nodes, wanted, size) {
  const columns = {
    Node: ({ name }) => nodeLink(name),
    Actions: (node) => nodeActions(drain, node),
    State: stateCell,
    Why: waitCell,
    ...(drain.verify && { Test: testCell }),
  };
  const draw = (rows) => card(title, pagedTable(`nodes ${title.toLowerCase()}`, rows, columns, { size, isFoundBy }));
  return steady(title, nodes, wanted, draw);
}
