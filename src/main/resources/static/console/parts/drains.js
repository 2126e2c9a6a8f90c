// How a drain's progress is shown.

import { path } from '../data/api.js';
import { watch } from '../data/queries.js';
import { html } from '../lit.js';
import { number } from './basics.js';

const OBSTACLES = { Budget: 'Stuck on a budget', Room: 'Stuck for lack of room', Cluster: 'Waiting for its cluster' };
const SAMPLED_NODES = 50;

export const DRAIN_STATES = {
  Done: { symbol: '✓', label: 'Done' },
  Verifying: { symbol: '◔', label: 'Verifying' },
  Drained: { symbol: '■', label: 'Drained' },
  Draining: { symbol: '▶', label: 'Draining' },
  Failed: { symbol: '✕', label: 'Failed' },
  Waiting: { symbol: '○', label: 'Waiting' },
};

export const sizeOf = ({ counts }) => Object.values(counts).reduce((sum, amount) => sum + amount, 0);

/** Its phase, unless that would hide that nothing moves. */
export function situation({ name, phase, paused, pausedBy = [], repeat, trigger, counts }) {
  const isOver = phase === 'Done' && !repeat;
  if (!isOver && (paused || pausedBy.length)) {
    return paused ? 'Paused' : 'Paused by an alert';
  }
  if (phase !== 'Running') {
    return phase === 'Done' && repeat ? 'Between rounds' : phase;
  }
  if (counts.drained + counts.verifying > 0) {
    return phase;
  }
  if (counts.draining + counts.waiting === 0) {
    return trigger ? 'Standing by' : phase;
  }
  const next = { state: counts.draining ? 'Draining' : 'Waiting', limit: SAMPLED_NODES };
  const reasons = watch(path`drains/${name}/nodes`, next).data?.items.map((node) => node.waitingFor?.reason) ?? [];
  if (reasons.includes('Window')) {
    return 'Waiting for its window';
  }
  return reasons.includes('Pods') ? phase : (reasons.map((reason) => OBSTACLES[reason]).find(Boolean) ?? phase);
}

export function progress(drain) {
  const text = `${number(drain.counts.done)} of ${number(sizeOf(drain))} done`;
  const part = (state) => html`<div data-state=${state} .style=${`flex: ${drain.counts[state.toLowerCase()]}`}></div>`;
  return html`
    <div class="progress" role="img" aria-label=${text}>${Object.keys(DRAIN_STATES).map(part)}</div>
    <small>${text}</small>`;
}
