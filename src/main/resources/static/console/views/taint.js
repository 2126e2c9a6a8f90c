// Taint with a preview, which is what the change is confirmed against.

import { atFirst } from '../data/actions.js';
import { path } from '../data/api.js';
import { fleet } from '../data/feed.js';
import { preview } from '../data/previews.js';
import { watch } from '../data/queries.js';
import { html, nothing, ref } from '../lit.js';
import { remember, update } from '../page.js';
import { card, count, focus, loading, quiet, revealed, when } from '../parts/basics.js';
import { onSubmit } from '../parts/fields.js';
import { confirmButton, impactReport } from '../parts/impact.js';
import { problemBox } from '../parts/problems.js';
import { chip, isPlanned, spell } from '../taints.js';
import { iso, moment, now, onTheClock } from '../time.js';
import { erasedHolds, fellowNodes, newForm, taintFields, termsOf, toChange } from './taint-form.js';

export function taintView(_names, query) {
  const caller = watch('whoami').data?.name;
  // Not from the feed's copy, which may be a second behind the page that led here.
  const edited = query.has('holder') ? watch(path`nodes/${query.get('node')}`) : { missing: true };
  if (!fleet.nodes || !caller || !(edited.data || edited.missing)) {
    return html`<h1>Taint nodes</h1>${loading()}`;
  }
  const form = remember('form', () => newForm(query, edited.data));
  const state = remember('outcome');
  const look = () => preview(state, () => requestOf(structuredClone(form)));
  if (query.has('release')) {
    atFirst(state, look);
  }
  const amended = (changes) => () => {
    update(form, changes);
    look();
  };
  return html`
    <h1>Taint nodes</h1>
    <div class="columns">
      <form class="card" aria-busy=${Boolean(state.busy)} @submit=${onSubmit(look)}>
        ${taintFields(form)}
        <div><button class="primary">Preview</button></div>
      </form>
      <div class="stack" aria-busy=${Boolean(state.busy)}>
        ${problemBox(state.error, remedy(state.error, amended))}
        ${outcomeCard(form, state, caller, amended)}
      </div>
    </div>`;
}

/** The body is made when it is sent, as the time to live counts from then. */
const requestOf = (form) => ({
  method: 'POST',
  target: 'taint-changes',
  body: () => toChange(form),
  relocate: true,
  form: JSON.stringify(form),
  shown: toChange(form),
});

function outcomeCard(form, state, caller, amended) {
  const { outcome, busy } = state;
  // Any edit withdraws the outcome, even one that is still on its way.
  if (outcome?.request.form !== JSON.stringify(form)) {
    const hint = 'Nothing changes until you have seen who would be evicted, and confirm.';
    return card('Preview', quiet(busy ? 'Waiting for taintd…' : hint));
  }
  const shown = outcome.done ? doneCard(form, outcome) : previewCard(form, state, caller, amended);
  // An error above it is what has to be seen first.
  return state.error ? shown : revealed(outcome, shown);
}

function previewCard(form, state, caller, amended) {
  const { outcome } = state;
  const { nodes, replacedHolds = [] } = outcome.impact;
  const erased = erasedHolds(form, nodes, caller);
  const fellows = fellowNodes(form);
  const isWindow = outcome.request.shown.add.some(isPlanned);
  const displaced = isWindow && !form.origin ? replacedHolds : [];
  return card('Preview', [
    summary(form, outcome),
    when(fellows.length, () => otherNodes(form, fellows, amended)),
    when(displaced.length, () => displacement(form, displaced, caller, amended)),
    when(erased.length, () => erasures(form, erased, amended)),
    nodes.length ? [impactReport(outcome), confirmButton(state)] : [quiet('This changes no node.')],
  ]);
}

function summary(form, { request: { shown }, done }) {
  function added(taint) {
    const from = when(isPlanned(taint), () => ` from ${onTheClock(taint.startsAt)}`);
    const until = form.ends ? ` until ${onTheClock(form.ends)}` : ', with no end';
    const whose = taint.holder && ` for ${taint.holder}`;
    const passed = taint.startsAt && Date.parse(taint.startsAt) <= now();
    return html`
      <li>${done ? 'Added' : 'Adds'} ${chip(taint)}${whose}${from}${until}.
        ${when(passed && !done, () => html`<b class="held">Its start has passed, so it is in force at once.</b>`)}</li>`;
  }
  function released({ key, effect, holder, force }) {
    const whose = force ? 'every' : holder ? `${holder}’s` : 'your';
    const taint = effect ? spell({ key, effect }) : key;
    return html`<li>${done ? 'Released' : 'Releases'} ${whose} hold on <code>${taint}</code></li>`;
  }
  return html`<ul class="tally">${shown.add.map(added)}${shown.remove.map(released)}</ul>`;
}

const offer = (title, text, label, accept) => html`
  <div class="banner stack" role="alert">
    <strong>${title}</strong>
    <p>${text}</p>
    <div><button @click=${accept}>${label}</button></div>
  </div>`;

function otherNodes({ pick }, names, amended) {
  const title = `The same hold is on ${count(names.length, 'other node')}`;
  const all = { pick: { ...pick, names: [...pick.names, ...names] } };
  return offer(title, 'It stays there as it is, unless you include them.', 'Include them', amended(all));
}

/** A holder has one hold on a taint, so a window that is planned for it takes the place of the present one. */
function displacement(form, holds, caller, amended) {
  const inForce = holds.filter((hold) => !isPlanned(hold)).length;
  const title = inForce
    ? `This lifts the taint from ${count(inForce, 'node')} now, until the window starts`
    : `This takes the place of ${count(holds.length, 'planned window')}`;
  const holder = `${form.holder.trim() || caller}/${iso(form.starts).replace(/\D/g, '').slice(0, 12)}`;
  return offer(title, 'A holder has only one hold on a taint.', 'Keep both', amended({ holder }));
}

function erasures(form, holds, amended) {
  const [first] = holds;
  const kept = Object.fromEntries(Object.entries(termsOf(first)).filter(([term]) => !form[term]));
  const start = when(isPlanned(first), () => html` is a window that starts ${moment(first.startsAt)},`);
  const end = first.expiresAt ? html`ends ${moment(first.expiresAt)}` : 'has no end';
  const text = html`On ${first.node} it${start} ${end}${first.reason && `, and gives the reason “${first.reason}”`}.`;
  return offer(`This erases terms of ${count(holds.length, 'existing hold')}`, text, 'Keep those terms', amended(kept));
}

function doneCard(form, outcome) {
  return card(
    outcome.impact.stillHeld.length ? 'Released, but still held' : 'Done',
    summary(form, outcome),
    impactReport(outcome),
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
