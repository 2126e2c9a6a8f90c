// Picks the nodes of a taint change: by ticking them, or by a label selector.

import { fill, h, region } from '../dom.js';
import { isAboutNodes, keepFresh, nodesLoaded } from '../feed.js';
import { count, field, quiet, someNodes } from '../parts.js';
import { findNodes } from '../search.js';
import { nodeState, symbol } from '../taints.js';

const SHOWN = 60;

/** Every change that the user makes bubbles up as an input event. */
export function nodePicker(query, signal) {
  const picked = new Set(query.getAll('node'));
  const search = h('input', { type: 'search', value: query.get('q'), placeholder: 'name, label, taint or holder', input: draw });
  const selector = h('input', { placeholder: 'pool=gpu,zone in (a,b)', spellcheck: 'false', input: draw });
  const choices = region(checkboxes);
  const summary = h('p', { role: 'status' });
  const pickAll = h('button', { type: 'button', click: () => pick(findNodes(search.value).map((node) => node.name)) });
  const clear = h('button', { type: 'button', click: () => pick([]) }, 'Pick none');
  const byName = h('fieldset', { class: 'stack', 'aria-label': 'Nodes by name' },
    h('div', { class: 'toolbar' }, field('Find nodes', search), pickAll, clear), choices.element, summary);

  function pick(names) {
    picked.clear();
    names.forEach((name) => picked.add(name));
    search.dispatchEvent(new Event('input', { bubbles: true }));
  }

  function toggle(name) {
    picked.has(name) ? picked.delete(name) : picked.add(name);
    draw();
  }

  function checkboxes({ rows, others }) {
    return [
      h('div', { class: 'choices' }, rows.map(({ name, state, checked }) => h('label', { 'data-state': state },
        h('input', { type: 'checkbox', checked, 'aria-label': name, input: () => toggle(name) }), name, state !== 'None' && symbol(state)))),
      others > 0 && quiet(`${count(others, 'more node')}: narrow the search to see them.`),
    ];
  }

  async function draw() {
    await nodesLoaded;
    const found = findNodes(search.value);
    const rows = found.slice(0, SHOWN).map((node) => ({ name: node.name, state: nodeState(node), checked: picked.has(node.name) }));
    choices.show({ rows, others: found.length - rows.length });
    fill(pickAll, `Pick these ${found.length.toLocaleString('en')}`);
    fill(summary, picked.size ? ['Picked: ', someNodes([...picked], 5)] : 'No node is picked.');
    byName.disabled = selector.value.trim() !== '';
  }

  keepFresh(signal, isAboutNodes, draw);
  return {
    elements: [byName, field('Or a label selector', selector)],
    /** The member of a taint change that names them; null if there are none. */
    selection() {
      const labelSelector = selector.value.trim();
      if (labelSelector) {
        return { labelSelector };
      }
      return picked.size ? { nodeNames: [...picked] } : null;
    },
  };
}
