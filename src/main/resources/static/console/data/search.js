// One search for nodes and pods. A label, a taint or an effect is exact, and any other word may be part of a name.

import { EFFECTS, holdsOf, keyAndValue, spell, taintsOf } from '../taints.js';

const texts = new WeakMap();

export const wordsOf = (text) => text.split(/[\s,]+/).filter(Boolean);
const isExact = (word) => /[=:]/.test(word) || EFFECTS.includes(word);

/** A node also matches by its labels' values, its taints and their holders. */
export function findNodes(nodes, text) {
  const words = wordsOf(text);
  return nodes.filter((node) => {
    const { terms, all } = textOf(node);
    return words.every((word) => (isExact(word) ? terms.has(word) : all.includes(word.toLowerCase())));
  });
}

function textOf(node) {
  if (!texts.has(node)) {
    const ofHold = (hold) => [keyAndValue(hold), spell(hold), `${hold.key}:${hold.effect}`, hold.effect, hold.holder];
    const terms = [
      ...Object.entries(node.labels).map(([key, value]) => `${key}=${value}`),
      ...holdsOf(taintsOf(node)).flatMap(ofHold),
    ];
    texts.set(node, { terms: new Set(terms), all: [node.name, ...terms].join(' ').toLowerCase() });
  }
  return texts.get(node);
}
