// How taints are spelled, ranked and shown.

import { h } from './dom.js';
import { secondsUntil } from './time.js';

/** The strongest first. Each has a symbol, so that nothing relies on colour. */
export const STATES = {
  NoExecute: { symbol: '✕', label: 'NoExecute' },
  NoSchedule: { symbol: '■', label: 'NoSchedule' },
  PreferNoSchedule: { symbol: '▲', label: 'PreferNoSchedule' },
  Planned: { symbol: '◷', label: 'Planned' },
  None: { symbol: '○', label: 'Untainted' },
};
const BY_STRENGTH = Object.keys(STATES);

export const keyAndValue = ({ key, value }) => (value ? `${key}=${value}` : key);
export const spell = (taint) => `${keyAndValue(taint)}:${taint.effect}`;
export const stateOf = (taint) => (taint.startsAt && secondsUntil(taint.startsAt) > 0 ? 'Planned' : taint.effect);

export function strongestFirst(taints) {
  const rank = (taint) => BY_STRENGTH.indexOf(stateOf(taint));
  return taints.toSorted((one, other) => rank(one) - rank(other));
}

export const nodeState = (node) => (node.taints.length ? stateOf(strongestFirst(node.taints)[0]) : 'None');
export const symbol = (state) => h('span', { class: 'symbol', 'aria-hidden': 'true' }, STATES[state].symbol);
export const chip = (taint) => h('span', { class: 'chip', 'data-state': stateOf(taint) }, symbol(stateOf(taint)), spell(taint));

/**
 * Reads kubectl's spelling into the add and remove lists of a taint change: key=value:Effect adds, and key:Effect- or
 * key- removes. What is neither goes to the API as it is, which explains what is wrong with it.
 */
export function parseChange(text, terms) {
  const change = { add: [], remove: [] };
  for (const word of text.trim().split(/\s+/)) {
    const removal = /^(?<key>[^=:]+)(=[^=:]*)?(:(?<effect>[^:]+))?-$/.exec(word);
    const addition = /^(?<key>[^=:]+)(=(?<value>[^=:]*))?:(?<effect>[^:]+)$/.exec(word);
    if (removal) {
      change.remove.push({ ...removal.groups });
    } else {
      change.add.push(addition ? { ...addition.groups, ...terms } : word);
    }
  }
  return change;
}
