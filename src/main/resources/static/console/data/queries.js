// A view asks for what it shows each time that it is drawn. This keeps those answers fresh, and drops the others.

import { redraw } from '../page.js';
import { call, list, session } from './api.js';

/** Deadlines pass and windows open without an event. */
const LONGEST_REST_MILLIS = 3000;
/** A slow query rests this many times as long as it took, so that open tabs cannot load the service much. */
const REST_FACTOR = 3;

let queries = new Map();
let asked = new Map();

/** Has `data` once it has come, `missing` after a 404, and `error` while the latest attempt has failed. */
export const watch = (target, query = {}) => ask([target, query], () => call('GET', target, { query }));

/** The same for up to so many items of a list. */
export const watchList = (target, query = {}, most = Infinity) =>
  ask([target, query, most], () => list(target, query, most));

export const watched = () => [...asked.values()];

/** Runs one drawing, and tells whether everything that it asked for has come. */
export function tracking(draw) {
  asked = new Map();
  draw();
  queries = asked;
  return watched().every((query) => query.endedAt);
}

/** @param changed whether anything was written since the last call */
export function refresh(changed) {
  for (const query of queries.values()) {
    query.outdated ||= changed;
    const rested = Date.now() - query.endedAt;
    if (
      !query.startedAt &&
      (query.outdated || query.error || rested > LONGEST_REST_MILLIS) &&
      rested >= query.took * REST_FACTOR
    ) {
      run(query);
    }
  }
}

/** After the user's own write, whose result they wait for. */
export function refreshNow() {
  return Promise.all([...queries.values()].map(run));
}

export function forgetAnswers() {
  queries = new Map();
}

function ask(identity, load) {
  const key = JSON.stringify(identity);
  let query = asked.get(key) ?? queries.get(key);
  if (!query) {
    query = { target: identity[0], load, attempts: 0, endedAt: 0, took: 0 };
    run(query);
  }
  asked.set(key, query);
  return query;
}

async function run(query) {
  if (session.refusal) {
    return;
  }
  const attempt = ++query.attempts;
  Object.assign(query, { startedAt: Date.now(), outdated: false });
  const outcome = await query.load().then(
    (data) => ({ data, missing: false, error: null, took: Date.now() - query.startedAt }),
    (error) => (error.is?.('not-found') ? { data: undefined, missing: true, error: null } : { error, took: 0 }),
  );
  if (attempt === query.attempts) {
    Object.assign(query, outcome, { startedAt: null, endedAt: Date.now() });
    redraw();
  }
}
