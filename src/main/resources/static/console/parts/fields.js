// Form fields, each bound to one member of a state.

import { html, live, nothing } from '../lit.js';
import { update } from '../page.js';

/** @param options `also` gives the other members that change with a new value */
export function field(label, state, member, { type = 'text', hint, placeholder, required, wide, also } = {}) {
  const isTime = type === 'datetime-local';
  // A date or number that is half typed has no value yet, and must not be written back.
  const value = type === 'text' || type === 'search' ? live(state[member] ?? '') : (state[member] ?? '');
  const halfTyped = ({ validity }) => ({ [`${member} is half typed`]: validity.badInput || undefined });
  const typed = ({ target }) =>
    update(state, { [member]: target.value, ...halfTyped(target), ...also?.(target.value) });
  return html`
    <label class=${wide ? 'wide' : nothing}>${label}
      <input type=${type} .value=${value} placeholder=${placeholder ?? nothing} ?required=${required}
        step=${isTime ? 1 : type === 'number' ? 'any' : nothing} min=${type === 'number' ? 0 : nothing}
        max=${isTime ? '9999-12-31T23:59:59' : nothing} spellcheck="false" autocapitalize="off"
        @input=${typed} @keyup=${({ target }) => update(state, halfTyped(target))}>
      ${hint && html`<small>${hint}</small>`}
    </label>`;
}

export const tick = (label, state, member) => html`
  <label class="tick"><input type="checkbox" .checked=${live(Boolean(state[member]))}
    @input=${({ target }) => update(state, { [member]: target.checked })}>${label}</label>`;

/** @param options pairs of a value and its text */
export function choice(label, options, chosen, choose) {
  const option = ([value, text]) => html`<option value=${value} .selected=${value === chosen}>${text}</option>`;
  return html`
    <label>${label}
      <select @change=${({ target }) => choose(target.value)}>${options.map(option)}</select>
    </label>`;
}

export const onSubmit = (work) => (event) => {
  event.preventDefault();
  work();
};
