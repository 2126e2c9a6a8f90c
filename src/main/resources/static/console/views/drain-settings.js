// Changes a drain's settings, with a preview. The address may suggest the way out of a wait.

import { atFirst } from '../data/actions.js';
import { path } from '../data/api.js';
import { preview } from '../data/previews.js';
import { watch, watchList } from '../data/queries.js';
import { html } from '../lit.js';
import { remember } from '../page.js';
import { banner, card, count, drainLink, facts, loading, nodeLink, quiet, revealed, when } from '../parts/basics.js';
import { waitCell } from '../parts/drain-nodes.js';
import { field, onSubmit } from '../parts/fields.js';
import { confirmButton, impactReport } from '../parts/impact.js';
import { pagedTable } from '../parts/lists.js';
import { LABELS, problemBox } from '../parts/problems.js';
import { after } from '../time.js';
import { settingsFacts, settingsFields, settingsForm, toSettings } from './drain-form.js';

const WAYS_OUT = new Map([
  ['force', { forceAfterSeconds: '0' }],
  ['strand', { allowStranded: true }],
]);

const BLOCKED_COLUMNS = { Node: ({ name }) => nodeLink(name), 'Waits because': waitCell };

export function drainSettingsView([name], query) {
  const target = path`drains/${name}`;
  const { data: drain, missing } = watch(target);
  const heading = html`<h1>Settings of drain ${drainLink(name)}</h1>`;
  const nodes = watchList(`${target}/nodes`).data?.items;
  if (!drain) {
    return [heading, missing ? banner('No drain has this name now.') : loading()];
  }
  const wayOut = WAYS_OUT.get(query.get('to'));
  const form = remember('form', () => ({ ...settingsForm(drain), ...wayOut, stored: toSettings(settingsForm(drain)) }));
  const state = remember('outcome');
  const look = () => preview(state, () => requestOf(target, form, drain));
  if (wayOut) {
    atFirst(state, look);
  }
  if (state.outcome?.done) {
    state.outcome = null;
    location.replace(`#/drain/${name}`);
  }
  const isCurrent = nodes && state.outcome?.request.form === JSON.stringify(form);
  const hint =
    state.busy || (state.outcome && !nodes)
      ? 'Waiting for taintd…'
      : 'Nothing changes until you have seen what follows, and confirm.';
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
        ${isCurrent ? revealed(state.outcome, previewCard(drain, nodes, state)) : card('Preview', quiet(hint))}
      </div>
    </div>`;
}

/** Only what was edited is sent, so that what somebody else has changed meanwhile stays. */
function requestOf(target, form, { counts }) {
  const isEdited = ([member, value]) => JSON.stringify(value) !== JSON.stringify(form.stored[member]);
  const patch = Object.fromEntries(Object.entries(toSettings(form)).filter(isEdited));
  const letsDrainGoOn = counts.waiting > 0 && Object.keys(patch).some((member) => member !== 'reason');
  return { method: 'PATCH', target, body: () => patch, form: JSON.stringify(form), letsDrainGoOn };
}

function previewCard(drain, nodes, state) {
  const { outcome } = state;
  const patch = outcome.request.body();
  const patched = Object.fromEntries(Object.entries({ ...drain, ...patch }).filter(([, value]) => value !== null));
  const forced = () => overridden(nodes, 'Budget', `against a budget ${after(patch.forceAfterSeconds)}`);
  const stranded = () => overridden(nodes, 'Room', 'with nowhere to go');
  return card('Preview', [
    facts(differences(settingsFacts(drain), settingsFacts(patched))),
    when(Number.isInteger(patch.forceAfterSeconds), forced),
    when(patch.allowStranded, stranded),
    impactReport(outcome),
    when(outcome.request.letsDrainGoOn, () => quiet(`It has ${count(drain.counts.waiting, 'waiting node')}.`)),
    confirmButton(state),
  ]);
}

function differences(before, now) {
  const text = (fact) => [fact || []].flat().join('; ') || 'none';
  const changed = Object.keys(now).filter((term) => text(now[term]) !== text(before[term]));
  const change = (term) => html`<span><b>${text(now[term])}</b> <small>Was: ${text(before[term])}</small></span>`;
  return Object.fromEntries(changed.map((term) => [term, change(term)]));
}

/** The way out that one row offers is a setting of the whole drain. */
function overridden(nodes, reason, how) {
  const blocked = nodes.filter(({ waitingFor }) => waitingFor?.reason === reason);
  const first = () => html`
    <p>It frees ${count(blocked.length, 'node')} now, in the drain’s own order:</p>
    ${pagedTable(`nodes that wait for ${reason}`, blocked, BLOCKED_COLUMNS, { size: 5 })}`;
  return html`
    <h3 class="bad">Pods would be evicted ${how}</h3>
    <p>This holds for <b>every node of the drain</b>, until you set it back.</p>
    ${when(blocked.length, first)}`;
}
