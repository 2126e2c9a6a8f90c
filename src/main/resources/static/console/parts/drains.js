// How a drain's progress is shown.

import { html } from '../lit.js';
import { number } from './basics.js';

export const DRAIN_STATES = {
  Done: { symbol: '✓', label: 'Done' },
  Drained: { symbol: '■', label: 'Drained' },
  Draining: { symbol: '▶', label: 'Draining' },
  Failed: { symbol: '✕', label: 'Failed' },
  Waiting: { symbol: '○', label: 'Waiting' },
};

export const sizeOf = ({ counts }) => Object.values(counts).reduce((sum, amount) => sum + amount, 0);

export function progress(drain) {
  const text = `${number(drain.counts.done)} of ${number(sizeOf(drain))} done`;
  const part = (state) => html`<div data-state=${state} .style=${`flex: ${drain.counts[state.toLowerCase()]}`}></div>`;
  return html`
    <div class="progress" role="img" aria-label=${text}>${Object.keys(DRAIN_STATES).map(part)}</div>
    <small>${text}</small>`;
}
