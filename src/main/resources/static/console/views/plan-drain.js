// Plans a drain: a dry run shows its size and warnings before it starts.

import { attempt, change } from '../data/actions.js';
import { call, SLOW_MILLIS } from '../data/api.js';
import { html } from '../lit.js';
import { remember } from '../page.js';
import { card, count, problemBox, quiet, warningList, when } from '../parts/basics.js';
import { sizeOf } from '../parts/drains.js';
import { field, onSubmit, tick } from '../parts/fields.js';
import { listing } from '../parts/lists.js';
import { newPick, picker, selection } from '../parts/picker.js';

const seconds = (minutes) => (minutes ? Math.round(minutes * 60) : undefined);

export function planDrainView(_names, query) {
  const form = remember('form', () => ({ pick: newPick(query), maxUnavailable: '1' }));
  const state = remember('plan');
  const create = (dryRun) => call('POST', 'drains', { query: { dryRun }, body: toDrain(form), millis: SLOW_MILLIS });
  async function check() {
    const asked = JSON.stringify(form);
    state.plan = null;
    state.plan = { form: asked, drain: await create(true) };
  }
  async function start() {
    state.plan = null;
    location.hash = `#/drain/${(await create(false)).name}`;
  }
  const drain = state.plan?.form === JSON.stringify(form) && state.plan.drain;
  const hint = state.busy ? 'Waiting for taintd…' : 'Nothing starts until you have seen its warnings, and confirm.';
  return html`
    <h1>Plan a drain</h1>
    <div class="columns">
      <form class="card" aria-busy=${Boolean(state.busy)} @submit=${onSubmit(() => attempt(state, check))}>
        ${fields(form)}
        <div><button class="primary">Check the plan</button></div>
      </form>
      <div class="stack">
        ${problemBox(state.error)}
        ${card('Plan', drain ? plan(drain, () => change(state, start)) : quiet(hint))}
      </div>
    </div>`;
}

function fields(form) {
  const wide = (label, member, options) => field(label, form, member, { ...options, wide: true });
  const minutes = (label, member, options) => field(label, form, member, { ...options, type: 'number' });
  const amount = { required: true, hint: 'A number, or a percentage such as 10%.' };
  return html`
    <div class="toolbar">
      ${wide('Name', 'name', { required: true, placeholder: 'kernel-6-12' })}
      ${wide('Reason', 'reason')}
    </div>
    ${picker(form.pick)}
    <div class="toolbar top">
      ${wide('Nodes out at a time', 'maxUnavailable', amount)}
      ${wide('One domain at a time', 'domainLabel', { hint: 'A label, such as rack.' })}
    </div>
    <details>
      <summary>More settings</summary>
      <div class="stack">
        ${field('Taint key', form, 'key', { placeholder: 'maintenance' })}
        ${minutes('Minutes for which budgets may hold an eviction back', 'forceMinutes', { placeholder: 'for ever' })}
        ${minutes('Minutes after which a drained node has failed', 'timeoutMinutes', { placeholder: 'never' })}
        <div class="toolbar">
          ${wide('Begin nodes only from (cron, your time zone)', 'cron', { placeholder: '0 22 * * SAT' })}
          ${minutes('for minutes', 'windowMinutes', { required: Boolean(form.cron) })}
        </div>
        ${tick('Repeat at every such window', form, 'repeat')}
        ${tick('Take a node although its pods fit nowhere else', form, 'allowStranded')}
        ${tick('A reboot completes a node', form, 'completeOnReboot')}
      </div>
    </details>`;
}

function toDrain(form) {
  const { maxUnavailable, cron } = form;
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return {
    ...selection(form.pick),
    name: form.name,
    reason: form.reason || undefined,
    key: form.key || undefined,
    domainLabel: form.domainLabel || undefined,
    maxUnavailable: Number.isInteger(Number(maxUnavailable)) ? Number(maxUnavailable) : maxUnavailable,
    forceAfterSeconds: seconds(form.forceMinutes),
    timeoutSeconds: seconds(form.timeoutMinutes),
    windows: cron ? [{ cron, timeZone, durationSeconds: seconds(form.windowMinutes) }] : undefined,
    repeat: form.repeat,
    allowStranded: form.allowStranded,
    completeOnReboot: form.completeOnReboot,
  };
}

function plan(drain, start) {
  const { maxUnavailable, key, warnings = [] } = drain;
  const nodes = count(sizeOf(drain), 'node');
  return html`
    <p>${nodes}, ${maxUnavailable} at a time, closed with <code>${key}</code>. Their pods will be evicted.</p>
    ${when(warnings.length, () => html`<h3>${count(warnings.length, 'warning')}</h3>`)}
    ${listing('warnings', warnings, warningList, { empty: 'Nothing would block it as things stand.' })}
    <div><button class="danger" @click=${start}>Start draining ${nodes}</button></div>`;
}
