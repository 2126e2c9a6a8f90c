// A drain's settings: as a form, as a request, and as facts to read.

import { html } from '../lit.js';
import { count, when } from '../parts/basics.js';
import { field, tick } from '../parts/fields.js';
import { LABELS } from '../parts/problems.js';
import { describeWindow, toWindow, windowFields, windowForm } from '../parts/windows.js';
import { after, duration } from '../time.js';

/** The settings that are typed in minutes, each with what an empty field means. */
const MINUTES = { forceAfterSeconds: 'for ever', letFinishSeconds: '0', timeoutSeconds: 'never', soakSeconds: '0' };
const eachInMinutes = (convert) => Object.fromEntries(Object.keys(MINUTES).map((member) => [member, convert(member)]));

export function settingsForm(drain) {
  const { maxUnavailable = 1, windows = [], reason = '', domainLabel = '', maxFailed = '' } = drain;
  return {
    ...eachInMinutes((member) => (member in drain ? String(drain[member] / 60) : '')),
    reason,
    domainLabel,
    maxUnavailable: String(maxUnavailable),
    maxFailed: String(maxFailed),
    windows: windows.map(windowForm),
    repeat: Boolean(drain.repeat),
    allowStranded: Boolean(drain.allowStranded),
    completeOnReboot: Boolean(drain.completeOnReboot),
  };
}

/** An empty field is null, which a merge patch takes for the default. */
export function toSettings(form) {
  const { maxUnavailable, maxFailed, windows, repeat, allowStranded, completeOnReboot } = form;
  return {
    ...eachInMinutes((member) => (form[member] ? Math.round(form[member] * 60) : null)),
    reason: form.reason || null,
    domainLabel: form.domainLabel || null,
    maxUnavailable: Number.isInteger(Number(maxUnavailable)) ? Number(maxUnavailable) : maxUnavailable,
    maxFailed: maxFailed ? Number(maxFailed) : null,
    windows: windows.map(toWindow),
    repeat: repeat && windows.length > 0,
    allowStranded,
    completeOnReboot,
  };
}

/** @param options `more` are further fields for the folded part, and `open` unfolds it */
export function settingsFields(form, { more, open } = {}) {
  const labelled = (member, options) => field(LABELS[member], form, member, options);
  const amount = { wide: true, required: true, hint: 'A number, or a percentage such as 10%.' };
  return html`
    <div class="toolbar top">
      ${labelled('maxUnavailable', amount)}
      ${labelled('domainLabel', { wide: true, hint: 'A label, such as rack.' })}
    </div>
    ${windowFields(form)}
    ${when(form.windows.length, () => tick(LABELS.repeat, form, 'repeat'))}
    <details ?open=${open}>
      <summary>More settings</summary>
      <div class="stack">
        ${more}
        ${Object.entries(MINUTES).map(([member, placeholder]) => labelled(member, { type: 'number', placeholder }))}
        ${labelled('maxFailed', { type: 'number' })}
        ${tick('Take a node although its pods fit nowhere else', form, 'allowStranded')}
        ${tick('A reboot completes a node', form, 'completeOnReboot')}
      </div>
    </details>`;
}

export function settingsFacts(drain) {
  const { maxUnavailable, domainLabel, forceAfterSeconds, timeoutSeconds, maxFailed, verify, maxRepairs } = drain;
  const seconds = (amount, text) => amount > 0 && `${text} ${duration(amount)}`;
  return {
    Reason: drain.reason,
    Selects: drain.labelSelector,
    Trigger: drain.trigger && `A hold on ${drain.trigger.keys.join(' or ')}`,
    'Taint key': drain.key,
    Pace: `${maxUnavailable} at a time${domainLabel ? `, within one ${domainLabel}` : ''}`,
    'Also out': drain.outKeys?.join(', '),
    Windows: drain.windows?.map(describeWindow),
    Repeats: drain.repeat && 'At every window',
    Pods: seconds(drain.letFinishSeconds, 'May finish by themselves for'),
    Budgets: forceAfterSeconds === undefined ? 'Are never overridden' : `Are overridden ${after(forceAfterSeconds)}`,
    'Without room': drain.allowStranded ? 'Pods are evicted all the same' : 'A node waits',
    Completes: drain.completeOnReboot ? 'By a reboot, or on your word' : 'On your word',
    Test: verify && `A pod in ${verify.namespace} must succeed`,
    Soak: seconds(drain.soakSeconds, 'A finished node counts as out for'),
    Fails: seconds(timeoutSeconds, 'When a node stays Drained for'),
    Tolerates: maxFailed > 0 && count(maxFailed, 'Failed node'),
    'Gives up': maxRepairs && `After ${count(maxRepairs.count, 'repair')} within ${duration(maxRepairs.withinSeconds)}`,
  };
}
