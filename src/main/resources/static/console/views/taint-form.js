// The Taint view's form: how it is filled from a hold, and the change that it stands for.

import { Problem } from '../data/api.js';
import { fleet } from '../data/feed.js';
import { html } from '../lit.js';
import { update } from '../page.js';
import { when } from '../parts/basics.js';
import { field, tick } from '../parts/fields.js';
import { newPick, picker, selection } from '../parts/picker.js';
import { holdsOf, isPlanned, parseTaints, spell } from '../taints.js';
import { duration, iso, localField, now } from '../time.js';

const LIFETIMES_SECONDS = [900, 3600, 4 * 3600, 86400];

const holdsOn = (name) => holdsOf(fleet.byName.get(name)?.taints ?? []);

/** An edit of a hold starts from its present terms. */
export function newForm(query, node) {
  const holder = query.get('holder') ?? '';
  const edited = holdsOf(node?.taints ?? []).find(
    (hold) => `${hold.key}:${hold.effect}` === query.get('edit') && hold.holder === holder,
  );
  const taint = edited ? spell(edited) : query.has('release') ? `${query.get('release')}-` : (query.get('edit') ?? '');
  return { pick: newPick(query), taint, holder, ...termsOf(edited ?? {}) };
}

export function termsOf({ reason, startsAt, expiresAt, respectBudgetsForSeconds }) {
  return {
    reason: reason ?? '',
    starts: startsAt ? localField(startsAt) : '',
    ends: expiresAt ? localField(expiresAt) : '',
    budgetMinutes: respectBudgetsForSeconds ? String(respectBudgetsForSeconds / 60) : '',
  };
}

export function toChange(form) {
  const { add, remove } = parseTaints(form.taint);
  const holder = form.holder.trim() || undefined;
  const ttlSeconds = form.ends ? Math.round((Date.parse(form.ends) - beginning(form)) / 1000) : undefined;
  if (add.length && ttlSeconds < 1) {
    throw new Problem({ title: 'The end must lie after the start, and in the future' });
  }
  const terms = {
    holder,
    ttlSeconds,
    reason: form.reason || undefined,
    startsAt: form.starts ? iso(form.starts) : undefined,
    respectBudgetsForSeconds: Math.round(form.budgetMinutes * 60) || undefined,
    overwrite: form.overwrite || undefined,
  };
  return {
    ...selection(form.pick),
    add: add.map((taint) => (typeof taint === 'string' ? taint : { ...taint, ...terms })),
    remove: remove.map((taint) => (form.force ? { ...taint, force: true } : { ...taint, holder })),
  };
}

/** The holds on these nodes that the form would replace, and that have a term which it leaves empty. */
export function erasedHolds(form, nodes, caller) {
  const { add } = parseTaints(form.taint);
  const isReplaced = (hold) =>
    hold.holder === (form.holder.trim() || caller) &&
    add.some(({ key, effect }) => key === hold.key && effect === hold.effect);
  const losesATerm = (hold) =>
    Object.entries(termsOf({ ...hold, startsAt: isPlanned(hold) && hold.startsAt })).some(
      ([term, value]) => value && !form[term],
    );
  return nodes.flatMap((node) =>
    holdsOn(node)
      .filter(isReplaced)
      .filter(losesATerm)
      .map((hold) => ({ ...hold, node })),
  );
}

export function taintFields(form) {
  const { add, remove } = parseTaints(form.taint);
  const spelling = {
    required: true,
    placeholder: 'gpu-error=xid79:NoExecute',
    hint: 'As kubectl spells it: key=value:Effect adds, and key:Effect- releases.',
  };
  return html`
    ${picker(form.pick)}
    ${field('Taint', form, 'taint', spelling)}
    ${when(add.length || !remove.length, () => termFields(form))}
    <details ?open=${form.holder || form.overwrite || form.force}>
      <summary>Others’ holds</summary>
      <div class="stack">
        ${field('Holder', form, 'holder', { placeholder: 'you' })}
        ${tick('Overwrite the value of every hold', form, 'overwrite')}
        ${tick('Release every holder’s hold', form, 'force')}
      </div>
    </details>`;
}

function termFields(form) {
  const time = (label, member, hint) => field(label, form, member, { type: 'datetime-local', wide: true, hint });
  const endAfter = (seconds) => update(form, { ends: localField(beginning(form) + seconds * 1000) });
  const last = (seconds) => html`<button type="button" @click=${() => endAfter(seconds)}>${duration(seconds)}</button>`;
  const minutes = { type: 'number', placeholder: '0' };
  return html`
    ${field('Reason', form, 'reason', { placeholder: 'for whoever finds it later' })}
    <div class="toolbar top">
      ${time('Starts', 'starts', 'Empty: now. Later: a maintenance window.')}
      ${time('Ends', 'ends', 'Empty: never. Both are your local time.')}
    </div>
    <div class="toolbar controls"><span class="quiet">End after</span>${LIFETIMES_SECONDS.map(last)}</div>
    ${field('Minutes for which budgets may hold an eviction back', form, 'budgetMinutes', minutes)}`;
}

const beginning = ({ starts }) => Math.max(now(), starts ? Date.parse(starts) : 0);
