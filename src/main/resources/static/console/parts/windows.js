// A drain's windows: by day and time, or by cron for anything else.

import { html } from '../lit.js';
import { update } from '../page.js';
import { duration, localZone } from '../time.js';
import { choice, field } from './fields.js';
import { LABELS } from './problems.js';

/** By cron's day of the week. */
const DAYS = new Map([
  ['MON', 'Mondays'],
  ['TUE', 'Tuesdays'],
  ['WED', 'Wednesdays'],
  ['THU', 'Thursdays'],
  ['FRI', 'Fridays'],
  ['SAT', 'Saturdays'],
  ['SUN', 'Sundays'],
  ['MON-FRI', 'Monday to Friday'],
  ['*', 'Every day'],
]);
const BY_CRON = 'cron';

export function windowForm({ cron, timeZone, durationSeconds }) {
  const [, minute, hour, day] = /^(\d\d?) (\d\d?) \* \* (\S+)$/.exec(cron) ?? [];
  const when = DAYS.has(day) ? { day, time: `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}` } : { day: BY_CRON };
  return { ...when, cron, timeZone, hours: String(Number((durationSeconds / 3600).toFixed(4))) };
}

export function toWindow({ day, time, cron, timeZone, hours }) {
  const weekly = () => `${time.split(':').map(Number).reverse().join(' ')} * * ${day}`;
  return { cron: day === BY_CRON ? cron : weekly(), timeZone, durationSeconds: Math.round(hours * 3600) };
}

export function describeWindow(window) {
  const { day, time, cron, timeZone } = windowForm(window);
  const opens = day === BY_CRON ? html`<code>${cron}</code>` : `${DAYS.get(day)} at ${time}`;
  return html`<span>${opens} (${timeZone}) for ${duration(window.durationSeconds)}</span>`;
}

/** @param form has the `windows`, each from {@link windowForm} */
export function windowFields(form) {
  const usual = { cron: '0 22 * * SAT', timeZone: localZone, durationSeconds: 4 * 3600 };
  const add = () => update(form, { windows: [...form.windows, windowForm(usual)] });
  const remove = (window) => update(form, { windows: form.windows.filter((other) => other !== window) });
  const opens = (window) =>
    window.day === BY_CRON
      ? field(LABELS.cron, window, 'cron', { required: true })
      : field('At', window, 'time', { type: 'time', required: true });
  const row = (window) => html`
    <div class="toolbar window">
      ${choice('On', [...DAYS, [BY_CRON, 'By cron']], window.day, (day) => update(window, { day }))}
      ${opens(window)}
      ${field(LABELS.durationSeconds, window, 'hours', { type: 'number', required: true })}
      ${field(LABELS.timeZone, window, 'timeZone', { required: true })}
      <button type="button" @click=${() => remove(window)}>Remove</button>
    </div>`;
  return html`
    ${form.windows.map(row)}
    <div class="toolbar controls">
      <button type="button" @click=${add}>Add a window</button>
      <span class="quiet">${form.windows.length ? 'Nodes are begun only in a window.' : 'Without one, it begins now.'}</span>
    </div>`;
}
