// "Live" is said only while it is true of everything on the page.

import { session } from '../data/api.js';
import { fleet } from '../data/feed.js';
import { watched } from '../data/queries.js';
import { html } from '../lit.js';
import { when } from './basics.js';

const SLOW_MILLIS = 4000;
/** An answer is asked for again every few seconds, unless the tab is hidden. */
const OLD_MILLIS = 8000;
const SUBJECTS = {
  'eviction-policy': 'the pause switch',
  evictions: 'the countdowns',
  holds: 'the history',
  reports: 'the downtime report',
  namespaces: 'the pod',
  whoami: 'your identity',
  nodes: 'the node',
};

const subjectOf = ({ target }) => SUBJECTS[target.split('/')[0]] ?? `the ${target.split('/')[0]}`;
const failures = () => [
  ...(fleet.error ? [['the fleet', fleet.error]] : []),
  ...watched()
    .filter((query) => query.error)
    .map((query) => [subjectOf(query), query.error]),
];

export function connection() {
  const waiting = isLongAgo(fleet.heardAt) || watched().some(isLate);
  const state = session.refusal ? 'Signed out' : failures().length ? 'Stale' : waiting ? 'Updating…' : 'Live';
  return html`<span id="connection" role="status" data-connection=${state}>${state}</span>`;
}

const isLongAgo = (time) => Date.now() - time > SLOW_MILLIS;

const isLate = ({ startedAt, endedAt }) => Date.now() - endedAt > OLD_MILLIS || (startedAt && isLongAgo(startedAt));

export function staleness() {
  const byCause = Map.groupBy(failures(), ([, error]) => `${error.title}. ${error.detail ?? ''}`);
  function notice([cause, failed]) {
    const subjects = [...new Set(failed.map(([subject]) => subject))].join(', ');
    const refused = failed.every(([, { status }]) => [400, 403, 422].includes(status));
    const [state, next] = refused ? ['Refused', ''] : ['Out of date', ' Trying again.'];
    return html`<p class="problem" role="alert"><strong>${state}: ${subjects}.</strong> ${cause}${next}</p>`;
  }
  return when(!session.refusal, () => [...byCause].map(notice));
}
