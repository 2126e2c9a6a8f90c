// Times as people read them, on the server's clock.

import { html } from './lit.js';

const UNITS = [
  ['d', 86400],
  ['h', 3600],
  ['m', 60],
  ['s', 1],
];
/** A Date header has whole seconds and takes time to arrive, so a smaller difference is noise. */
const NOTICEABLE_SKEW_MILLIS = 5000;
const CLOCK = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'long' });
const TODAY = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const DAY_AND_TIME = { weekday: 'short', month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' };
const THIS_YEAR = new Intl.DateTimeFormat(undefined, DAY_AND_TIME);
const ANY_YEAR = new Intl.DateTimeFormat(undefined, { ...DAY_AND_TIME, year: 'numeric' });

export const localZone = CLOCK.resolvedOptions().timeZone;
let skew = 0;

export function setServerTime(dateHeader) {
  const difference = Date.parse(dateHeader) - Date.now();
  skew = Math.abs(difference) > NOTICEABLE_SKEW_MILLIS ? difference : 0;
}

export const now = () => Date.now() + skew;
export const secondsUntil = (time) => (Date.parse(time) - now()) / 1000;
export const iso = (time) => new Date(time).toISOString();
export const onTheClock = (time) => CLOCK.format(new Date(time));

/** The value of a datetime-local field. */
export function localField(time) {
  const date = new Date(time);
  return iso(date - date.getTimezoneOffset() * 60_000).slice(0, 19);
}

/** Its two largest units, such as "4m 10s". */
export function duration(seconds) {
  let rest = Math.max(0, Math.round(seconds));
  const largest = UNITS.findIndex(([, size]) => rest >= size);
  const parts = UNITS.slice(largest)
    .slice(0, 2)
    .map(([unit, size]) => {
      const amount = Math.floor(rest / size);
      rest %= size;
      return amount && `${amount}${unit}`;
    });
  return parts.filter(Boolean).join(' ') || '0s';
}

export const after = (seconds) => (seconds === 0 ? 'at once' : `after ${duration(seconds)}`);

/** "in 4m 10s" or "2h ago", and the time on the reader's clock. */
export function moment(time) {
  const seconds = secondsUntil(time);
  const text = seconds > 0 ? `in ${duration(Math.ceil(seconds))}` : `${duration(-seconds)} ago`;
  const parts = html`<span>${text}</span> <small>(${briefly(new Date(time))})</small>`;
  return html`<time datetime=${time} title=${onTheClock(time)}>${parts}</time>`;
}

function briefly(date) {
  const today = new Date(now());
  if (date.getFullYear() !== today.getFullYear()) {
    return ANY_YEAR.format(date);
  }
  return (date.toDateString() === today.toDateString() ? TODAY : THIS_YEAR).format(date);
}
