// The brake on all evictions: its switch, and the banner that every view shows while it is on.

import { change } from '../data/actions.js';
import { call } from '../data/api.js';
import { preview } from '../data/previews.js';
import { watch } from '../data/queries.js';
import { html } from '../lit.js';
import { remember } from '../page.js';
import { moment } from '../time.js';
import { quiet, when } from './basics.js';
import { field, onSubmit } from './fields.js';
import { guardedQuestion } from './impact.js';
import { problemBox } from './problems.js';

const POLICY_EVENTS = ['created', 'updated'].map((verb) => `dev.taintd.eviction-policy.${verb}`);
const RESUME = { method: 'PATCH', target: 'eviction-policy', body: () => ({ paused: false, reason: null }) };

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
  const resuming = remember('resume');
  if (!paused) {
    resuming.outcome = null;
  }
  async function pause() {
    await call('PATCH', 'eviction-policy', { body: { paused: true, reason: state.reason || null } });
    state.reason = '';
  }
  const ask = () => preview(resuming, () => RESUME);
  const control = paused
    ? html`<button class="danger" aria-busy=${Boolean(resuming.busy)} @click=${ask}>Resume evictions…</button>`
    : html`
      <form class="toolbar" aria-busy=${Boolean(state.busy)} @submit=${onSubmit(() => change(state, pause))}>
        ${when(maxPerSecond, () => quiet(`At most ${maxPerSecond} a second`))}
        ${field('Reason', state, 'reason', { placeholder: 'optional' })}
        <button class="primary">Pause evictions</button>
      </form>`;
  const question = guardedQuestion(
    resuming,
    'Those that are due go as fast as the other brakes allow.',
    'Resume and evict',
  );
  return { control, notices: [problemBox(state.error), question] };
}
