// Finds nodes in the feed's copy.

import { nodes } from './feed.js';
import { spell } from './taints.js';

const texts = new WeakMap();

export const naturally = new Intl.Collator('en', { numeric: true }).compare;

/** The nodes, in order of name, that have every word somewhere in their name, labels, taints or holders. */
export function findNodes(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return [...nodes.values()]
    .filter((node) => words.every((word) => textOf(node).includes(word)))
    .sort((one, other) => naturally(one.name, other.name));
}

function textOf(node) {
  if (!texts.has(node)) {
    const labels = Object.entries(node.labels).map(([key, value]) => `${key}=${value}`);
    const taints = [node, ...node.devices].flatMap((carrier) => carrier.taints);
    const holders = taints.flatMap((taint) => taint.holds.map((hold) => hold.holder));
    texts.set(node, [node.name, ...labels, ...taints.map(spell), ...holders].join(' ').toLowerCase());
  }
  return texts.get(node);
}
