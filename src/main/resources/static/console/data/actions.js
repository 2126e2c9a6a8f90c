// What the user sets off. Each control has a state of its own, with `busy` meanwhile and `error` if the work failed.

import { update } from '../page.js';
import { Problem } from './api.js';
import { refreshNow } from './queries.js';

/** Runs some work that changes nothing. If other work is under way, the latest to be asked for follows it. */
export async function attempt(state, work) {
  state.next = work;
  if (state.busy) {
    return;
  }
  while (state.next) {
    const { next } = state;
    update(state, { busy: true, error: null, next: null });
    try {
      await next();
    } catch (error) {
      state.error = error;
    }
  }
  update(state, { busy: false });
}

/** Sets some work off at a view's first drawing, and at no later one. */
export function atFirst(state, work) {
  if (!state.begun) {
    state.begun = true;
    work();
  }
}

/** The same as `attempt` for a write, which is never sent twice, and may have been stored although its answer was lost. */
export async function change(state, work) {
  if (state.busy) {
    return;
  }
  await attempt(state, async () => {
    try {
      await work();
    } catch (error) {
      throw error.leavesDoubt
        ? new Problem({
            title: 'This may or may not have been done',
            detail: `${error.title}. ${error.detail ?? ''} Look before you send it again.`,
          })
        : error;
    } finally {
      refreshNow();
    }
  });
}
