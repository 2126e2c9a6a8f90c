// Every node as a tile, grouped by a label.

import { get } from '../api.js';
import { arrange, fill, h, region } from '../dom.js';
import { isAboutNodes, isAboutPods, keepFresh, nodes, nodesLoaded } from '../feed.js';
import { card, copyable, count, errorArea, field, quiet } from '../parts.js';
import { findNodes, naturally } from '../search.js';
import { STATES, keyAndValue, nodeState, spell, strongestFirst, symbol } from '../taints.js';
import { everySecond } from '../time.js';
import { podTimeline } from './timeline.js';

/** With more, tiles shrink to their symbol. */
const MOST_NAMED_TILES = 300;
const MOST_GROUPS = 500;
const NEXT_EVICTIONS = 5;
const USUAL_GROUPS = ['pool', 'topology.kubernetes.io/zone', 'zone'];

export function fleetView({ query, signal }) {
  const search = h('input', { type: 'search', value: query.get('q'), placeholder: 'name, label, taint or holder', input: choose });
  const grouping = h('select', { change: () => choose({ by: grouping.value }) });
  const taintThese = h('button', { click: () => (location.hash = `#/taint?${new URLSearchParams({ q: search.value })}`) }, 'Taint…');
  const summary = region(legend);
  const notice = region(emptiness);
  const groups = h('div', { class: 'groups' });
  const sections = new Map();
  const tiles = new WeakMap();
  let chosenLabel = query.get('by');
  let shown = [];

  function choose({ by = chosenLabel }) {
    chosenLabel = by;
    history.replaceState(null, '', `#/fleet?${new URLSearchParams({ q: search.value, ...(by !== null && { by }) })}`);
    draw();
  }

  function tileOf(node) {
    const state = nodeState(node);
    if (tiles.get(node)?.dataset.state !== state) {
      tiles.set(node, tile(node, state));
    }
    return tiles.get(node);
  }

  function sectionOf(title, members) {
    if (!sections.has(title)) {
      sections.set(title, h('details', { open: true }, h('summary'), h('div', { class: 'tiles' })));
    }
    const [heading, body] = sections.get(title).children;
    fill(heading, h('h2', {}, title), h('span', { class: 'quiet' }, count(members.length, 'node')));
    arrange(body, members.map(tileOf));
    return sections.get(title);
  }

  async function draw() {
    await nodesLoaded;
    const keys = groupingLabels();
    const label = chosenLabel ?? USUAL_GROUPS.find((key) => keys.includes(key)) ?? '';
    offer(grouping, keys, label);
    shown = findNodes(search.value);
    const byTitle = [...Map.groupBy(shown, (node) => groupTitle(node, label))].sort(([one], [other]) => naturally(one, other));
    const focused = groups.contains(document.activeElement) && document.activeElement.getAttribute('href');
    groups.classList.toggle('dense', shown.length > MOST_NAMED_TILES);
    arrange(groups, byTitle.map(([title, members]) => sectionOf(title, members)));
    if (focused) {
      groups.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
    }
    const states = Map.groupBy(shown, nodeState);
    summary.show({ total: shown.length, states: Object.keys(STATES).map((state) => [state, states.get(state)?.length ?? 0]) });
    notice.show({ fleetIsEmpty: nodes.size === 0, nothingFound: shown.length === 0 });
  }

  const redraw = keepFresh(signal, isAboutNodes, draw);
  // A maintenance window opens without an event.
  everySecond(signal, () => shown.some((node) => tiles.get(node).dataset.state !== nodeState(node)) && redraw());
  addEventListener('keydown', (event) => {
    if (event.key === '/' && !event.target.matches('input, select')) {
      event.preventDefault();
      search.focus();
    }
  }, { signal });

  return [
    h('div', { class: 'toolbar' }, h('h1', {}, 'Fleet'), field('Search', search), field('Group by', grouping), taintThese),
    summary.element,
    notice.element,
    groups,
    nextEvictions(signal),
  ];
}

function nextEvictions(signal) {
  const loading = errorArea();
  const timeline = podTimeline(signal);
  keepFresh(signal, isAboutPods, () => loading.attempt(async () => {
    timeline.show('Next to go', (await get('evictions', { limit: NEXT_EVICTIONS }, signal)).items);
  }));
  return [loading.element, timeline.element];
}

/** Without those that differ on nearly every node of a large fleet, such as the host name. */
function groupingLabels() {
  const byKey = Map.groupBy([...nodes.values()].flatMap((node) => Object.entries(node.labels)), ([key]) => key);
  const valuesOf = (key) => new Set(byKey.get(key).map(([, value]) => value));
  return [...byKey.keys()].filter((key) => valuesOf(key).size <= MOST_GROUPS).sort();
}

/** Leaves an unchanged menu alone, since it may be open. */
function offer(select, keys, chosen) {
  const values = [...new Set(['', ...keys, chosen])];
  if (values.join() !== [...select.options].map((option) => option.value).join() || !select.options.length) {
    fill(select, values.map((value) => h('option', { value }, value || 'nothing')));
  }
  select.value = chosen;
}

function groupTitle(node, label) {
  if (!label) {
    return 'All nodes';
  }
  return Object.hasOwn(node.labels, label) ? `${label}=${node.labels[label]}` : `without ${label}`;
}

function tile(node, state) {
  const taints = strongestFirst(node.taints);
  const taintedDevices = node.devices.filter((device) => device.taints.length).length;
  const devices = taintedDevices > 0 && count(taintedDevices, 'tainted device');
  const others = taints.length - 1 + taintedDevices;
  const title = [node.name, ...taints.map(spell), devices].filter(Boolean).join('\n');
  return h('a', { class: 'tile', href: `#/nodes/${node.name}`, 'data-state': state, title, 'aria-label': title },
    symbol(state),
    h('b', {}, node.name),
    h('small', {}, taints.length ? [keyAndValue(taints[0]).replace(/^.*\//, ''), others > 0 && ` +${others}`] : devices || 'no taints'));
}

function legend({ total, states }) {
  return total > 0 && h('ul', { class: 'legend' },
    h('li', { role: 'status' }, h('b', {}, count(total, 'node'))),
    states.map(([state, amount]) => h('li', { 'data-state': state }, symbol(state), h('b', {}, amount.toLocaleString('en')), STATES[state].label)));
}

function emptiness({ fleetIsEmpty, nothingFound }) {
  if (!fleetIsEmpty) {
    return nothingFound && quiet('No node matches this search.');
  }
  const api = new URL('v1', document.baseURI);
  return card('No nodes yet',
    h('p', {}, 'Register one. It appears here at once.'),
    copyable(`curl ${api}/nodes -d '{"name": "gpu-1", "labels": {"pool": "gpu"}}'`),
    h('p', {}, 'Or copy the nodes of a Kubernetes cluster:'),
    copyable(`kubectl get nodes -o yaml | curl ${api}/manifests --data-binary @-`),
    h('p', {}, 'To look around first, start taintd with ', h('code', {}, '--taintd.demo=true'), ' or take the ',
      h('a', { href: 'swagger-ui/index.html' }, 'tour of the API'), '.'));
}
