// Form fields, each bound to one member of a state.

import { html, live, nothing } from '../lit.js';
import { update } from '../page.js';

export function field(label, state, member, { type = 'text', hint, placeholder, required, wide = false } = {}) {
  const isTime = type === 'datetime-local';
  // A date that is half typed has no value yet, and must not be written back.
  const value = isTime ? (state[member] ?? '') : live(state[member] ?? '');
  return html`
    <label class=${wide ? 'wide' : nothing}>${label}
      <input type=${type} .value=${value} placeholder=${placeholder ?? nothing} ?required=${required}
        step=${isTime ? 1 : type === 'number' ? 'any' : nothing} max=${isTime ? '9999-12-31T23:59:59' : nothing}
        spellcheck="false" autocapitalize="off" @input=${({ target }) => update(state, { [member]: target.value })}>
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
