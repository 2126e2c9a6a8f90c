// The Taint view's form: how it is filled from a hold, and the change that it stands for.

import { Problem } from '../data/api.js';
import { fleet } from '../data/feed.js';
import { html } from '../lit.js';
import { update } from '../page.js';
import { when } from '../parts/basics.js';
import { field, tick } from '../parts/fields.js';
import { newPick, picker, selection } from '../parts/picker.js';
import { LABELS } from '../parts/problems.js';
import { holdsOf, isPlanned, parseTaints, spell } from '../taints.js';
import { duration, iso, localField, now } from '../time.js';

const LIFETIMES_SECONDS = [900, 3600, 4 * 3600, 86400];

const holdsOn = (name) => holdsOf(fleet.byName.get(name)?.taints ?? []);

/** A form that edits or releases a hold has it as its `origin`. An edit starts from its present terms. */
export function newForm(query, node) {
  const holder = query.get('holder') ?? '';
  const named = query.get('edit') ?? query.get('release');
  const origin = holdsOf(node?.taints ?? []).find(
    (hold) => `${hold.key}:${hold.effect}` === named && hold.holder === holder,
  );
  if (query.has('release')) {
    return { pick: newPick(query), taint: `${named}-`, holder, origin, ...termsOf({}) };
  }
  const terms = termsOf(origin ?? {});
  const taint = origin ? spell(origin) : (named ?? '');
  return { pick: newPick(query), taint, holder, origin, ...terms, lasts: lengthOf(terms) };
}

/** The nodes that are not picked, and have the same hold as the form's origin. */
export function fellowNodes({ origin, pick }) {
  const isSame = (hold) => ['key', 'effect', 'holder', 'startsAt'].every((member) => hold[member] === origin[member]);
  const picked = new Set(pick.names);
  const nodes = origin && !pick.selector.trim() ? fleet.nodes : [];
  return nodes.filter(({ name, taints }) => !picked.has(name) && holdsOf(taints).some(isSame)).map(({ name }) => name);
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
  const { origin } = form;
  const effects = add.filter(({ key }) => origin && key === origin.key).map(({ effect }) => effect);
  // Another effect makes another taint, so an edit has to take the old one away.
  const superseded = effects.length && !effects.includes(origin.effect);
  const old = superseded ? [{ key: origin.key, effect: origin.effect, holder: origin.holder }] : [];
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
    remove: [...old, ...remove.map((taint) => (form.force ? { ...taint, force: true } : { ...taint, holder }))],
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
  const time = (label, member, options) =>
    field(label, form, member, { type: 'datetime-local', wide: true, ...options });
  const endAfter = (seconds) =>
    update(form, { ends: localField(beginning(form) + seconds * 1000), lasts: seconds * 1000 });
  // A window that is moved keeps its length.
  const moveEnd = (starts) => starts && form.lasts && { ends: localField(beginning({ starts }) + form.lasts) };
  const measure = (ends) => ({ lasts: lengthOf({ ...form, ends }) });
  const last = (seconds) => html`<button type="button" @click=${() => endAfter(seconds)}>${duration(seconds)}</button>`;
  const minutes = { type: 'number', placeholder: '0' };
  return html`
    ${field('Reason', form, 'reason', { placeholder: 'for whoever finds it later' })}
    <div class="toolbar top">
      ${time('Starts', 'starts', { hint: 'Empty: now. Later: a maintenance window.', also: moveEnd })}
      ${time('Ends', 'ends', { hint: 'Empty: never. Both are your local time.', also: measure })}
    </div>
    <div class="toolbar controls"><span class="quiet">End after</span>${LIFETIMES_SECONDS.map(last)}</div>
    ${field(LABELS.respectBudgetsForSeconds, form, 'budgetMinutes', minutes)}`;
}

const lengthOf = ({ starts, ends }) => Math.max(0, Date.parse(ends) - Date.parse(starts)) || undefined;
const beginning = ({ starts }) => Math.max(now(), starts ? Date.parse(starts) : 0);
