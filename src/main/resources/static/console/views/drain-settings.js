// Changes a drain's settings, with a preview. The address may suggest the way out of a wait.

import { atFirst } from '../data/actions.js';
import { path } from '../data/api.js';
import { preview } from '../data/previews.js';
import { watch } from '../data/queries.js';
import { html } from '../lit.js';
import { remember } from '../page.js';
import { banner, card, count, drainLink, facts, loading, quiet, revealed, when } from '../parts/basics.js';
import { field, onSubmit } from '../parts/fields.js';
import { confirmButton, impactReport } from '../parts/impact.js';
import { LABELS, problemBox } from '../parts/problems.js';
import { settingsFacts, settingsFields, settingsForm, toSettings } from './drain-form.js';

const WAYS_OUT = new Map([
  ['force', { forceAfterSeconds: '0' }],
  ['strand', { allowStranded: true }],
]);

export function drainSettingsView([name], query) {
  const target = path`drains/${name}`;
  const { data: drain, missing } = watch(target);
  const heading = html`<h1>Settings of drain ${drainLink(name)}</h1>`;
  if (!drain) {
    return [heading, missing ? banner('No drain has this name now.') : loading()];
  }
  const wayOut = WAYS_OUT.get(query.get('to'));
  const form = remember('form', () => ({ ...settingsForm(drain), ...wayOut, stored: toSettings(settingsForm(drain)) }));
  const state = remember('outcome');
  const look = () => preview(state, () => requestOf(target, form));
  if (wayOut) {
    atFirst(state, look);
  }
  if (state.outcome?.done) {
    state.outcome = null;
    location.replace(`#/drain/${name}`);
  }
  const isCurrent = state.outcome?.request.form === JSON.stringify(form);
  const hint = state.busy ? 'Waiting for taintd…' : 'Nothing changes until you have seen what follows, and confirm.';
  return html`
    ${heading}
    <div class="columns">
      <form class="card" aria-busy=${Boolean(state.busy)} @submit=${onSubmit(look)}>
        ${field(LABELS.reason, form, 'reason')}
        ${settingsFields(form, { open: true })}
        <div><button class="primary">Preview</button></div>
      </form>
      <div class="stack">
        ${problemBox(state.error)}
        ${isCurrent ? revealed(state.outcome, previewCard(drain, state)) : card('Preview', quiet(hint))}
      </div>
    </div>`;
}

/** Only what was edited is sent, so that what somebody else has changed meanwhile stays. */
function requestOf(target, form) {
  const isEdited = ([member, value]) => JSON.stringify(value) !== JSON.stringify(form.stored[member]);
  const patch = Object.fromEntries(Object.entries(toSettings(form)).filter(isEdited));
  return { method: 'PATCH', target, body: () => patch, form: JSON.stringify(form) };
}

function previewCard(drain, state) {
  const { outcome } = state;
  const patched = Object.entries({ ...drain, ...outcome.request.body() }).filter(([, value]) => value !== null);
  const { waiting } = drain.counts;
  const later = `That is for the nodes in hand. The pods of ${count(waiting, 'waiting node')} go in their turn, by these settings.`;
  return card('Preview', [
    facts(settingsFacts(Object.fromEntries(patched))),
    impactReport(outcome),
    when(waiting, () => banner(later)),
    confirmButton(state),
  ]);
}
