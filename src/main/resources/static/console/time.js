// Times as people read them, on the server's clock.

import { h } from './dom.js';

const UNITS = [['d', 86400], ['h', 3600], ['m', 60], ['s', 1]];
/** A Date header has whole seconds and takes time to arrive, so a smaller difference is noise. */
const NOTICEABLE_SKEW_MILLIS = 5000;
let skew = 0;

export function setServerTime(dateHeader) {
  const difference = Date.parse(dateHeader) - Date.now();
  skew = Math.abs(difference) > NOTICEABLE_SKEW_MILLIS ? difference : 0;
}

export const secondsUntil = (time) => (Date.parse(time) - Date.now() - skew) / 1000;

/** Its two largest units, such as "4m 10s". */
export function duration(seconds) {
  let rest = Math.max(0, Math.round(seconds));
  const largest = UNITS.findIndex(([, size]) => rest >= size);
  const parts = UNITS.slice(largest).slice(0, 2).map(([unit, size]) => {
    const amount = Math.floor(rest / size);
    rest %= size;
    return amount && `${amount}${unit}`;
  });
  return parts.filter(Boolean).join(' ') || '0s';
}

/** "in 4m 10s" or "2h ago", kept current. */
export function moment(time) {
  return h('time', { datetime: time, title: new Date(time).toLocaleString() }, relative(time));
}

export function everySecond(signal, tick) {
  const timer = setInterval(tick, 1000);
  signal.addEventListener('abort', () => clearInterval(timer));
}

function relative(time) {
  const seconds = secondsUntil(time);
  return seconds > 0 ? `in ${duration(Math.ceil(seconds))}` : `${duration(-seconds)} ago`;
}

setInterval(() => {
  for (const element of document.querySelectorAll('time')) {
    element.textContent = relative(element.dateTime);
  }
}, 1000);
