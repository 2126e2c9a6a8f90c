// What the user sets off: one at a time, with its failure kept for showing.

import { update } from '../page.js';
import { Problem } from './api.js';
import { refreshNow } from './queries.js';

/** Runs some work that changes nothing. The state has `busy` meanwhile, and `error` if it failed. */
export async function attempt(state, work) {
  if (!state.busy) {
    update(state, { busy: true, error: null });
    try {
      await work();
    } catch (error) {
      state.error = error;
    }
    update(state, { busy: false });
  }
}

/** The same for a write, which may have been stored although its answer was lost. */
export function change(state, work) {
  return attempt(state, async () => {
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
