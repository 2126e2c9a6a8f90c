// The brake on all evictions: its switch, and the banner that every view shows while it is on.

import { change } from '../data/actions.js';
import { call } from '../data/api.js';
import { watch } from '../data/queries.js';
import { html } from '../lit.js';
import { remember, update } from '../page.js';
import { moment } from '../time.js';
import { count, problemBox, question, quiet, when } from './basics.js';
import { field, onSubmit } from './fields.js';

const POLICY_EVENTS = ['created', 'updated'].map((verb) => `dev.taintd.eviction-policy.${verb}`);

export function pauseBanner() {
  const policy = watch('eviction-policy').data;
  return when(policy?.paused, () => {
    const events = watch('events', { type: POLICY_EVENTS, order: 'newest', limit: 50 }).data?.items ?? [];
    const running = events.findIndex(({ data }) => !data.evictionPolicy.paused);
    const pause = (running < 0 ? events : events.slice(0, running)).at(-1);
    const by = pause && html` (by ${pause.actor}, ${moment(pause.time)})`;
    return html`
      <p class="banner" role="status">
        <strong>Evictions are paused</strong>${policy.reason && `: ${policy.reason}`}${by}.
        <a href="#/countdowns">See what is held back</a>
      </p>`;
  });
}

/**
 * Gives the `control` for a toolbar, and the `notices` that go beneath it.
 * Pausing is offered even if the policy has not come.
 */
export function pauseSwitch() {
  const state = remember('pause');
  const { paused, maxPerSecond } = watch('eviction-policy').data ?? {};
  const set = (body) => change(state, () => call('PATCH', 'eviction-policy', { body }));
  const pause = () => set({ paused: true, reason: state.reason || null });
  const resume = () => set({ paused: false, reason: null });
  const control = paused
    ? html`<button class="danger" @click=${() => update(state, { asking: true })}>Resume evictions…</button>`
    : html`
      <form class="toolbar" aria-busy=${Boolean(state.busy)} @submit=${onSubmit(pause)}>
        ${when(maxPerSecond, () => quiet(`At most ${maxPerSecond} a second`))}
        ${field('Reason', state, 'reason', { placeholder: 'optional' })}
        <button class="primary">Pause evictions</button>
      </form>`;
  const ask = () => question(whoWillGo(), 'Resume and evict', resume, () => update(state, { asking: false }));
  return { control, notices: [problemBox(state.error), when(paused && state.asking, ask)] };
}

function whoWillGo() {
  const due = watch('evictions', { due: true, count: true, limit: 1 }).data?.total;
  return due === undefined
    ? 'All pods that are due will go.'
    : `${count(due, 'pod')} due now will go, as fast as the other brakes allow.`;
}
