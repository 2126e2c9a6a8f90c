// Taint with a preview. Confirming sends the preview's digest, so the change does what was shown or nothing.

import { attempt, change } from '../data/actions.js';
import { call, Problem, path, SLOW_MILLIS } from '../data/api.js';
import { fleet } from '../data/feed.js';
import { watch } from '../data/queries.js';
import { html, nothing, ref } from '../lit.js';
import { remember, update } from '../page.js';
import { card, count, focus, loading, problemBox, quiet, when } from '../parts/basics.js';
import { onSubmit } from '../parts/fields.js';
import { impactReport } from '../parts/impact.js';
import { chip, isPlanned, spell } from '../taints.js';
import { moment, onTheClock } from '../time.js';
import { erasedHolds, newForm, taintFields, termsOf, toChange } from './taint-form.js';

export function taintView(_names, query) {
  const caller = watch('whoami').data?.name;
  // Not from the feed's copy, which may be a second behind the page that led here.
  const edited = query.has('edit') ? watch(path`nodes/${query.get('node')}`) : { missing: true };
  if (!fleet.nodes || !caller || !(edited.data || edited.missing)) {
    return html`<h1>Taint nodes</h1>${loading()}`;
  }
  const form = remember('form', () => newForm(query, edited.data));
  const state = remember('outcome', () => ({ previewFirst: query.has('release') }));
  const preview = () => attempt(state, () => forecast(form, state));
  if (state.previewFirst) {
    state.previewFirst = false;
    preview();
  }
  const amended = (changes) => () => {
    update(form, changes);
    preview();
  };
  return html`
    <h1>Taint nodes</h1>
    <div class="columns">
      <form class="card" aria-busy=${Boolean(state.busy)} @submit=${onSubmit(preview)}>
        ${taintFields(form)}
        <div><button class="primary">Preview</button></div>
      </form>
      <div class="stack" aria-busy=${Boolean(state.busy)}>
        ${problemBox(state.error, remedy(state.error, amended))}
        ${outcomeCard(form, state, caller, amended)}
      </div>
    </div>`;
}

function outcomeCard(form, state, caller, amended) {
  const { outcome, busy } = state;
  // Any edit withdraws the outcome, even one that is still on its way.
  if (outcome?.form !== JSON.stringify(form)) {
    const hint = 'Nothing changes until you have seen who would be evicted, and confirm.';
    return card('Preview', quiet(busy ? 'Waiting for taintd…' : hint));
  }
  if (outcome.done) {
    return doneCard(outcome);
  }
  const erased = erasedHolds(form, outcome.impact.nodes, caller);
  return card('Preview', [
    summary(outcome),
    when(erased.length, () => erasures(form, erased, amended)),
    impactReport(outcome.impact, 'would'),
    when(outcome.impact.nodes.length, () => confirmation(form, state, outcome)),
  ]);
}

async function forecast(form, state) {
  state.outcome = null;
  const asked = JSON.stringify(form);
  const body = toChange(form);
  const dryRun = (relocate) =>
    call('POST', 'taint-changes', { query: { dryRun: true, relocate }, body, millis: SLOW_MILLIS });
  // Landing places are worked out for a limited number of victims only.
  const impact = await dryRun(true).catch((error) =>
    error.status === 422 ? dryRun(undefined) : Promise.reject(error),
  );
  state.outcome = { form: asked, body, impact };
}

async function confirm(form, state, outcome) {
  await change(state, async () => {
    state.outcome = null;
    const impact = await call('POST', 'taint-changes', {
      query: { expect: outcome.impact.digest },
      body: toChange(form),
      millis: SLOW_MILLIS,
    });
    state.outcome = { ...outcome, impact, done: true };
  });
  if (state.error?.is?.('impact-changed')) {
    await attempt(state, () => forecast(form, state));
    const title = 'Nothing was changed: the fleet has moved on since the preview';
    update(state, { error: state.error ?? new Problem({ title, detail: 'This is the new one.' }) });
  }
}

function confirmation(form, state, outcome) {
  const victims = outcome.impact.evictions.length + outcome.impact.hidden;
  const text = victims ? `Confirm and evict ${count(victims, 'pod')}` : 'Confirm';
  return html`
    <div>
      <button class=${victims ? 'danger' : 'primary'} @click=${() => confirm(form, state, outcome)}>${text}</button>
    </div>`;
}

function summary({ body: { add, remove }, done }) {
  function added(taint) {
    const from = when(isPlanned(taint), () => ` from ${onTheClock(taint.startsAt)}`);
    return html`<li>${done ? 'Added' : 'Adds'} ${chip(taint)}${taint.holder && ` for ${taint.holder}`}${from}</li>`;
  }
  function released({ key, effect, holder, force }) {
    const whose = force ? 'every' : holder ? `${holder}’s` : 'your';
    const taint = effect ? spell({ key, effect }) : key;
    return html`<li>${done ? 'Released' : 'Releases'} ${whose} hold on <code>${taint}</code></li>`;
  }
  return html`<ul class="tally">${add.map(added)}${remove.map(released)}</ul>`;
}

function erasures(form, holds, amended) {
  const [first] = holds;
  const kept = Object.fromEntries(Object.entries(termsOf(first)).filter(([term]) => !form[term]));
  const start = when(isPlanned(first), () => html` is a window that starts ${moment(first.startsAt)},`);
  const end = first.expiresAt ? html`ends ${moment(first.expiresAt)}` : 'has no end';
  return html`
    <div class="banner stack" role="alert">
      <strong>This erases terms of ${count(holds.length, 'existing hold')}</strong>
      <p>On ${first.node} it${start} ${end}${first.reason && `, and gives the reason “${first.reason}”`}.</p>
      <div><button @click=${amended(kept)}>Keep those terms</button></div>
    </div>`;
}

function doneCard(outcome) {
  return card(
    outcome.impact.stillHeld.length ? 'Released, but still held' : 'Done',
    summary(outcome),
    impactReport(outcome.impact, 'will'),
    html`<p><a href="#/countdowns" ${ref(focus)}>Watch the countdowns</a></p>`,
  );
}

/** For the refusals that ask for a further field. */
function remedy(error, amended) {
  if (error?.message.includes('overwrite: true')) {
    return html`<p><button @click=${amended({ overwrite: true })}>Preview with the new value</button></p>`;
  }
  return error?.message.includes('use force')
    ? html`<p><button @click=${amended({ force: true })}>Preview releasing every hold</button></p>`
    : nothing;
}
