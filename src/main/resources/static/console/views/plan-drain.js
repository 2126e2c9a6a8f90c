// Plans a drain: a dry run shows its size and warnings before it starts.

import { attempt, change } from '../data/actions.js';
import { SLOW_MILLIS, call } from '../data/api.js';
import { html } from '../lit.js';
import { remember } from '../page.js';
import { card, count, problemBox, quiet, warningList, when } from '../parts/basics.js';
import { sizeOf } from '../parts/drains.js';
import { field, onSubmit, tick } from '../parts/fields.js';
import { listing } from '../parts/lists.js';
import { newPick, picker, selection } from '../parts/picker.js';

const seconds = (minutes) => (minutes ? Math.round(minutes * 60) : undefined);

export function planDrainView(names, query) {
  const form = remember('form', () => ({ pick: newPick(query), maxUnavailable: '1' }));
  const state = remember('plan');
  const create = (dryRun) => call('POST', 'drains', { query: { dryRun }, body: toDrain(form), millis: SLOW_MILLIS });
  const check = () => attempt(state, async () => {
    const asked = JSON.stringify(form);
    state.plan = null;
    state.plan = { form: asked, drain: await create(true) };
  });
  const start = () => change(state, async () => {
    state.plan = null;
    location.hash = `#/drain/${(await create(false)).name}`;
  });
  const drain = state.plan?.form === JSON.stringify(form) && state.plan.drain;
  return html`
    <h1>Plan a drain</h1>
    <div class="columns">
      <form class="card" aria-busy=${Boolean(state.busy)} @submit=${onSubmit(check)}>${fields(form)}<div><button class="primary">Check the plan</button></div></form>
      <div class="stack">
        ${problemBox(state.error)}
        ${card('Plan', drain ? plan(drain, start) : quiet(state.busy ? 'Waiting for taintd…' : 'Nothing starts until you have seen its warnings, and confirm.'))}
      </div>
    </div>`;
}

function fields(form) {
  return html`
    <div class="toolbar">
      ${field('Name', form, 'name', { required: true, placeholder: 'kernel-6-12', wide: true })}${field('Reason', form, 'reason', { wide: true })}
    </div>
    ${picker(form.pick)}
    <div class="toolbar top">
      ${field('Nodes out at a time', form, 'maxUnavailable', { required: true, hint: 'A number, or a percentage such as 10%.', wide: true })}
      ${field('One domain at a time', form, 'domainLabel', { hint: 'A label, such as rack.', wide: true })}
    </div>
    <details>
      <summary>More settings</summary>
      <div class="stack">
        ${field('Taint key', form, 'key', { placeholder: 'maintenance' })}
        ${field('Minutes for which budgets may hold an eviction back', form, 'forceMinutes', { type: 'number', placeholder: 'for ever' })}
        ${field('Minutes after which a drained node has failed', form, 'timeoutMinutes', { type: 'number', placeholder: 'never' })}
        <div class="toolbar">
          ${field('Begin nodes only from (cron, your time zone)', form, 'cron', { placeholder: '0 22 * * SAT', wide: true })}
          ${field('for minutes', form, 'windowMinutes', { type: 'number', required: Boolean(form.cron) })}
        </div>
        ${tick('Repeat at every such window', form, 'repeat')}
        ${tick('Take a node although its pods fit nowhere else', form, 'allowStranded')}
        ${tick('A reboot completes a node', form, 'completeOnReboot')}
      </div>
    </details>`;
}

function toDrain({ pick, name, reason, key, maxUnavailable, domainLabel, forceMinutes, timeoutMinutes, cron, windowMinutes, repeat, allowStranded, completeOnReboot }) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return {
    ...selection(pick),
    name, repeat, allowStranded, completeOnReboot,
    reason: reason || undefined,
    key: key || undefined,
    domainLabel: domainLabel || undefined,
    maxUnavailable: Number.isInteger(Number(maxUnavailable)) ? Number(maxUnavailable) : maxUnavailable,
    forceAfterSeconds: seconds(forceMinutes),
    timeoutSeconds: seconds(timeoutMinutes),
    windows: cron ? [{ cron, timeZone, durationSeconds: seconds(windowMinutes) }] : undefined,
  };
}

function plan(drain, start) {
  const warnings = drain.warnings ?? [];
  return html`
    <p>${count(sizeOf(drain), 'node')}, ${drain.maxUnavailable} at a time, closed with <code>${drain.key}</code>. Their pods will be evicted.</p>
    ${when(warnings.length, () => html`<h3>${count(warnings.length, 'warning')}</h3>`)}
    ${listing('warnings', warnings, warningList, { empty: 'Nothing would block it as things stand.' })}
    <div><button class="danger" @click=${start}>Start draining ${count(sizeOf(drain), 'node')}</button></div>`;
}
