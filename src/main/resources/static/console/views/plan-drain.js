// Plans a drain. A dry run shows what it will cost, and starting sends its digest, so it takes those nodes or none.

import { attempt, change } from '../data/actions.js';
import { call, SLOW_MILLIS } from '../data/api.js';
import { lookAgainIfOutdated } from '../data/previews.js';
import { html } from '../lit.js';
import { remember } from '../page.js';
import { card, count, facts, number, quiet, revealed, warningList, when } from '../parts/basics.js';
import { sizeOf } from '../parts/drains.js';
import { field, onSubmit } from '../parts/fields.js';
import { listing, pagedTable, someNodes } from '../parts/lists.js';
import { newPick, picker, selection } from '../parts/picker.js';
import { LABELS, problemBox } from '../parts/problems.js';
import { after, moment } from '../time.js';
import { settingsFacts, settingsFields, settingsForm, toSettings } from './drain-form.js';

const RESTART_COLUMNS = {
  Job: ({ namespace, group }) => `${namespace}/${group}`,
  Restarts: ({ times }) => number(times),
};

const create = (body, query) => call('POST', 'drains', { query, body, millis: SLOW_MILLIS });

export function planDrainView(_names, query) {
  const form = remember('form', () => ({ pick: newPick(query), ...settingsForm({}) }));
  const state = remember('plan');
  const isCurrent = state.plan?.form === JSON.stringify(form);
  const hint = state.busy ? 'Waiting for taintd…' : 'Nothing starts until you have seen its plan, and confirm.';
  const shown = () =>
    card(
      'Plan',
      planReport(state.plan, () => start(form, state)),
    );
  const key = field(LABELS.key, form, 'key', { placeholder: 'maintenance' });
  return html`
    <h1>Plan a drain</h1>
    <div class="columns">
      <form class="card" aria-busy=${Boolean(state.busy)} @submit=${onSubmit(() => attempt(state, () => check(form, state)))}>
        <div class="toolbar">
          ${field(LABELS.name, form, 'name', { wide: true, required: true, placeholder: 'kernel-6-12' })}
          ${field(LABELS.reason, form, 'reason', { wide: true })}
        </div>
        ${picker(form.pick)}
        ${settingsFields(form, { more: key })}
        <div><button class="primary">Check the plan</button></div>
      </form>
      <div class="stack">
        ${problemBox(state.error)}
        ${isCurrent ? (state.error ? shown() : revealed(state.plan, shown())) : card('Plan', quiet(hint))}
      </div>
    </div>`;
}

async function check(form, state) {
  state.plan = null;
  const asked = JSON.stringify(form);
  const body = { ...selection(form.pick), name: form.name, key: form.key || undefined, ...toSettings(form) };
  const drain = await create(body, { dryRun: true });
  // Whom it overrides shows in what would block it without that licence.
  const strict = { ...body, allowStranded: false, forceAfterSeconds: null };
  const overrides = body.allowStranded || body.forceAfterSeconds !== null;
  const { warnings: obstacles = [] } = overrides ? await create(strict, { dryRun: true }) : drain;
  state.plan = { form: asked, body, drain, obstacles };
}

async function start(form, state) {
  const { body, drain } = state.plan;
  await change(state, async () => {
    state.plan = null;
    location.hash = `#/drain/${(await create(body, { expect: drain.digest })).name}`;
  });
  await lookAgainIfOutdated(state, () => check(form, state));
}

function planReport({ drain, obstacles }, proceed) {
  const { forecast, nextOpening, forceAfterSeconds } = drain;
  const nodes = count(sizeOf(drain), 'node');
  const overridden = {
    Stranded: drain.allowStranded && 'These pods will be evicted with nowhere to go',
    BudgetExceeded:
      forceAfterSeconds !== undefined && `These pods will be evicted against their budgets ${after(forceAfterSeconds)}`,
  };
  const isScheduled = ({ detail }) => nextOpening && detail.includes('window opens');
  const warnings = (drain.warnings ?? []).filter((warning) => !overridden[warning.code] && !isScheduled(warning));
  function harm([code, title]) {
    const items = obstacles.filter((warning) => warning.code === code);
    const list = () => html`
      <h3 class="bad">${title}</h3>
      ${listing(title, items, warningList, { size: 5 })}
      ${quiet('One pod is named for each of the busiest nodes.')}`;
    return when(title && items.length, list);
  }
  const isBlocked = forecast?.blocked.length;
  return html`
    <h3>${nodes}${forecast && ` in ${count(forecast.waves, 'wave')}, with ${count(forecast.evictions, 'eviction')}`}</h3>
    ${facts({ ...settingsFacts(drain), 'Next window': nextOpening && moment(nextOpening) })}
    ${when(forecast, () => forecastReport(forecast))}
    ${Object.entries(overridden).map(harm)}
    ${when(warnings.length, () => html`<h3>${count(warnings.length, 'warning')}</h3>`)}
    ${listing('warnings', warnings, warningList, { size: 8, empty: isBlocked ? '' : 'Nothing would block it as things stand.' })}
    <div><button class="danger" @click=${proceed}>Start draining ${nodes}</button></div>`;
}

function forecastReport({ restarts, blocked }) {
  const never = () => html`
    <p><b class="bad">It would never empty ${count(blocked.length, 'node')}:</b> ${someNodes('blocked nodes', blocked, 5)}</p>`;
  return [
    when(blocked.length, never),
    when(restarts.length, () => pagedTable('jobs', restarts, RESTART_COLUMNS, { size: 8 })),
  ];
}
