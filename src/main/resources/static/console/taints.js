// How taints are spelled, ranked and shown.

import { html } from './lit.js';
import { secondsUntil } from './time.js';

/** The strongest first. Each has a symbol, so that nothing relies on colour. */
export const STATES = {
  NoExecute: { symbol: '✕', label: 'NoExecute' },
  NoSchedule: { symbol: '■', label: 'NoSchedule' },
  PreferNoSchedule: { symbol: '▲', label: 'PreferNoSchedule' },
  Device: { symbol: '◆', label: 'Tainted device' },
  Planned: { symbol: '◷', label: 'Planned' },
  None: { symbol: '○', label: 'Untainted' },
};
export const EFFECTS = ['NoExecute', 'NoSchedule', 'PreferNoSchedule'];
const BY_STRENGTH = Object.keys(STATES);

export const keyAndValue = ({ key, value }) => (value ? `${key}=${value}` : key);
export const spell = (taint) => `${keyAndValue(taint)}:${taint.effect}`;
export const isPlanned = ({ startsAt }) => Boolean(startsAt) && secondsUntil(startsAt) > 0;
export const stateOf = (taint) => (isPlanned(taint) ? 'Planned' : taint.effect);
export const taintsOf = (node) => [node, ...node.devices].flatMap((carrier) => carrier.taints);

/** Each hold with its own value and start, which may differ from those of its taint. */
export const holdsOf = (taints) =>
  taints.flatMap(({ key, effect, holds }) => holds.map((hold) => ({ key, effect, ...hold })));

export function strongestFirst(taints) {
  const rank = (taint) => BY_STRENGTH.indexOf(stateOf(taint));
  return taints.toSorted((one, other) => rank(one) - rank(other));
}

export function nodeState(node) {
  const states = [
    ...node.taints.map(stateOf),
    ...node.devices.flatMap((device) => device.taints).map((taint) => (isPlanned(taint) ? 'Planned' : 'Device')),
  ];
  return BY_STRENGTH.find((state) => states.includes(state)) ?? 'None';
}

export const symbol = (state) => html`<span class="symbol" aria-hidden="true">${STATES[state]?.symbol}</span>`;
export const chip = (taint) =>
  html`<span class="chip" data-state=${stateOf(taint)}>${symbol(stateOf(taint))}${spell(taint)}</span>`;

/**
 * Reads kubectl's spelling: key=value:Effect adds, and key:Effect- or key- removes. What is neither stays a string,
 * and the API explains what is wrong with it.
 */
export function parseTaints(text) {
  const change = { add: [], remove: [] };
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const removal = /^(?<key>[^=:]+)(=[^=:]*)?(:(?<effect>[^:]+))?-$/.exec(word);
    const addition = /^(?<key>[^=:]+)(=(?<value>[^=:]*))?:(?<effect>[^:]+)$/.exec(word);
    if (removal) {
      change.remove.push({ ...removal.groups });
    } else {
      change.add.push(addition ? { ...addition.groups } : word);
    }
  }
  return change;
}
