// Taint with a preview. Confirming sends the preview's digest, so the change does what was shown or nothing.

import { attempt, change } from '../data/actions.js';
import { Problem, SLOW_MILLIS, call, path } from '../data/api.js';
import { fleet } from '../data/feed.js';
import { watch } from '../data/queries.js';
import { html, nothing, ref } from '../lit.js';
import { remember, update } from '../page.js';
import { card, count, focus, problemBox, quiet, when } from '../parts/basics.js';
import { onSubmit } from '../parts/fields.js';
import { impactReport } from '../parts/impact.js';
import { chip, isPlanned, spell } from '../taints.js';
import { moment, onTheClock } from '../time.js';
import { erasedHolds, newForm, taintFields, termsOf, toChange } from './taint-form.js';

export function taintView(names, query) {
  const caller = watch('whoami').data?.name;
  // Not from the feed's copy, which may be a second behind the page that led here.
  const edited = query.has('edit') ? watch(path`nodes/${query.get('node')}`) : { missing: true };
  if (!fleet.nodes || !caller || !(edited.data || edited.missing)) {
    return html`<h1>Taint nodes</h1>${quiet('Loading…')}`;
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
  // Any edit withdraws the outcome, even one that is still on its way.
  const outcome = state.outcome?.form === JSON.stringify(form) ? state.outcome : null;
  return html`
    <h1>Taint nodes</h1>
    <div class="columns">
      <form class="card" aria-busy=${Boolean(state.busy)} @submit=${onSubmit(preview)}>
        ${taintFields(form)}
        <div><button class="primary">Preview</button></div>
      </form>
      <div class="stack" aria-busy=${Boolean(state.busy)}>
        ${problemBox(state.error, remedy(state.error, amended))}
        ${outcome?.done ? doneCard(outcome) : card('Preview', outcome
          ? [summary(outcome), erasures(form, outcome, caller, amended), impactReport(outcome.impact, 'would'), confirmation(form, state, outcome)]
          : quiet(state.busy ? 'Waiting for taintd…' : 'Nothing changes until you have seen who would be evicted, and confirm.'))}
      </div>
    </div>`;
}

async function forecast(form, state) {
  state.outcome = null;
  const asked = JSON.stringify(form);
  const body = toChange(form);
  const dryRun = (relocate) => call('POST', 'taint-changes', { query: { dryRun: true, relocate }, body, millis: SLOW_MILLIS });
  // Landing places are worked out for a limited number of victims only.
  const impact = await dryRun(true).catch((error) => (error.status === 422 ? dryRun(undefined) : Promise.reject(error)));
  state.outcome = { form: asked, body, impact };
}

async function confirm(form, state, outcome) {
  await change(state, async () => {
    state.outcome = null;
    const impact = await call('POST', 'taint-changes', { query: { expect: outcome.impact.digest }, body: toChange(form), millis: SLOW_MILLIS });
    state.outcome = { ...outcome, impact, done: true };
  });
  if (state.error?.is?.('impact-changed')) {
    await attempt(state, () => forecast(form, state));
    update(state, { error: state.error ?? new Problem({ title: 'Nothing was changed: the fleet has moved on since the preview', detail: 'This is the new one.' }) });
  }
}

function confirmation(form, state, outcome) {
  const { nodes, evictions, hidden } = outcome.impact;
  const victims = evictions.length + hidden;
  return when(nodes.length, () => html`
    <div><button class=${victims ? 'danger' : 'primary'} @click=${() => confirm(form, state, outcome)}>
      ${victims ? `Confirm and evict ${count(victims, 'pod')}` : 'Confirm'}</button></div>`);
}

function summary({ body: { add, remove }, done }) {
  const added = (taint) => html`
    <li>${done ? 'Added' : 'Adds'} ${chip(taint)}${taint.holder && ` for ${taint.holder}`}${when(isPlanned(taint), () => ` from ${onTheClock(taint.startsAt)}`)}</li>`;
  const released = ({ key, effect, holder, force }) => html`
    <li>${done ? 'Released' : 'Releases'} ${force ? 'every' : holder ? `${holder}’s` : 'your'} hold on <code>${effect ? spell({ key, effect }) : key}</code></li>`;
  return html`<ul class="tally">${add.map(added)}${remove.map(released)}</ul>`;
}

function erasures(form, { impact }, caller, amended) {
  const holds = erasedHolds(form, impact.nodes, caller);
  return when(holds.length, () => {
    const [first] = holds;
    const kept = Object.fromEntries(Object.entries(termsOf(first)).filter(([term]) => !form[term]));
    return html`
      <div class="banner stack" role="alert">
        <strong>This erases terms of ${count(holds.length, 'existing hold')}</strong>
        <p>On ${first.node} it${when(isPlanned(first), () => html` is a window that starts ${moment(first.startsAt)},`)}
          ${first.expiresAt ? html`ends ${moment(first.expiresAt)}` : 'has no end'}${first.reason && `, and gives the reason “${first.reason}”`}.</p>
        <div><button @click=${amended(kept)}>Keep those terms</button></div>
      </div>`;
  });
}

function doneCard(outcome) {
  return card(outcome.impact.stillHeld.length ? 'Released, but still held' : 'Done', summary(outcome), impactReport(outcome.impact, 'will'),
    html`<p><a href="#/countdowns" ${ref(focus)}>Watch the countdowns</a></p>`);
}

/** For the refusals that ask for a further field. */
function remedy(error, amended) {
  if (error?.message.includes('overwrite: true')) {
    return html`<p><button @click=${amended({ overwrite: true })}>Preview with the new value</button></p>`;
  }
  return error?.message.includes('use force') ? html`<p><button @click=${amended({ force: true })}>Preview releasing every hold</button></p>` : nothing;
}
