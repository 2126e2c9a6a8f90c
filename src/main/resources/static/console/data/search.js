// One search for nodes and pods: label=value is exact, and any other word may be part of a name.

import { keyAndValue, taintsOf } from '../taints.js';

const texts = new WeakMap();

const wordsOf = (text) => text.split(/[\s,]+/).filter(Boolean);
const isExact = (word) => word.includes('=');

/** A node also matches by its labels' values, its taints and their holders. */
export function findNodes(nodes, text) {
  const words = wordsOf(text);
  return nodes.filter((node) => {
    const { pairs, all } = textOf(node);
    return words.every((word) => (isExact(word) ? pairs.has(word) : all.includes(word.toLowerCase())));
  });
}

/** The parameters of a list of pods. A label that is still being typed matches nothing, and so is no error. */
export function podSearch(text) {
  const words = wordsOf(text);
  const isLabel = (word) =>
    /^([a-z0-9]([a-z0-9.-]*[a-z0-9])?\/)?[a-z\d]([\w.-]*[a-z\d])?=([a-z\d]([\w.-]*[a-z\d])?)?$/i.test(word);
  return { labelSelector: words.filter(isLabel).join(), search: words.filter((word) => !isLabel(word)) };
}

function textOf(node) {
  if (!texts.has(node)) {
    const taints = taintsOf(node);
    const pairs = [
      ...Object.entries(node.labels).map(([key, value]) => `${key}=${value}`),
      ...taints.flatMap((taint) => [keyAndValue(taint), `${keyAndValue(taint)}:${taint.effect}`]),
    ];
    const holders = taints.flatMap((taint) => taint.holds.map((hold) => hold.holder));
    texts.set(node, { pairs: new Set(pairs), all: [node.name, ...pairs, ...holders].join(' ').toLowerCase() });
  }
  return texts.get(node);
}
