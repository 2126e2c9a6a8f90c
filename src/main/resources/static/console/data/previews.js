// A write in two steps: a dry run, and then the same call with guards, so that it does what was shown or nothing.
// Its state has the `outcome`: the `request`, its `impact`, and `done` once it is confirmed.

import { forget, update } from '../page.js';
import { attempt, change } from './actions.js';
import { call, Problem, SLOW_MILLIS } from './api.js';

/** @param describe gives the request: its `method`, `target`, and a function for its `body` */
export const preview = (state, describe) => attempt(state, () => forecast(state, describe()));

export async function confirm(state) {
  const { outcome } = state;
  await change(state, async () => {
    state.outcome = null;
    const { digest, evictions, hidden } = outcome.impact;
    // The digest does not cover where the victims land. Of hidden ones that is unknown, so they may be stranded.
    const maxStranded = outcome.relocated ? evictions.filter((pod) => pod.stranded).length + hidden : undefined;
    const impact = await send(outcome.request, { expect: digest, maxStranded });
    state.outcome = { ...outcome, impact, before: null, done: true };
  });
  await lookAgainIfOutdated(state, () => forecast(state, outcome.request, outcome.impact));
}

/** After a guard has refused a write: makes the new preview, and says that nothing was done. */
export async function lookAgainIfOutdated(state, look) {
  if (['impact-changed', 'too-many-stranded'].some((type) => state.error?.is?.(type))) {
    await attempt(state, look);
    const title = 'Nothing was changed: the fleet has moved on since the preview';
    update(state, { error: state.error ?? new Problem({ title, detail: 'This is the new one.' }) });
  }
}

async function forecast(state, request, before) {
  state.outcome = null;
  forget('list victims');
  const dryRun = async (relocated) => ({
    impact: await send(request, { dryRun: true, relocate: relocated || undefined }),
    relocated,
  });
  // Landing places are worked out for a limited number of victims only.
  const answer = await dryRun(Boolean(request.relocate)).catch((error) =>
    error.status === 422 && request.relocate ? dryRun(false) : Promise.reject(error),
  );
  state.outcome = { request, before, ...answer };
}

async function send({ method, target, body }, query) {
  const answer = await call(method, target, { query: { ...query, impact: true }, body: body(), millis: SLOW_MILLIS });
  return answer.impact ?? answer;
}
