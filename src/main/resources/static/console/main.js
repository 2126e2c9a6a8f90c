// Shows the view that the address names, and the notices that belong on every view.

import { get } from './api.js';
import { fill, h, region } from './dom.js';
import { follow, isAboutPolicy, keepFresh } from './feed.js';
import { problemBox } from './parts.js';
import { countdownsView } from './views/countdowns.js';
import { fleetView } from './views/fleet.js';
import { nodeView } from './views/node.js';
import { taintView } from './views/taint.js';
import { whyView } from './views/why.js';

/** A view gets the address's parts and a signal that ends when the user leaves it, and returns its elements. */
const VIEWS = new Map(Object.entries({ fleet: fleetView, nodes: nodeView, countdowns: countdownsView, taint: taintView, why: whyView }));

const main = document.querySelector('main');
const connection = document.querySelector('#connection');
let visit = new AbortController();

const outage = region((error) => error && problemBox(error));
const pause = region(({ paused, reason }) => paused &&
  h('p', { class: 'banner', role: 'status' },
    h('strong', {}, 'Evictions are paused'), reason && `: ${reason}`, ' ', h('a', { href: '#/countdowns' }, 'See what is held back')));

function navigate() {
  visit.abort();
  visit = new AbortController();
  const [address, query] = location.hash.slice('#/'.length).split('?');
  const [section, name] = address.split('/');
  const view = VIEWS.get(section) ?? fleetView;
  fill(main, view({ name, query: new URLSearchParams(query), signal: visit.signal }));
  document.title = `${main.querySelector('h1').textContent} · taintd`;
  for (const link of document.querySelectorAll('nav a')) {
    link.ariaCurrent = VIEWS.get(link.hash.slice('#/'.length)) === view ? 'page' : null;
  }
}

function showConnection(error) {
  connection.dataset.live = !error;
  fill(connection, error ? 'Reconnecting…' : 'Live');
  outage.show(error && {
    title: error.title ?? 'The connection to taintd broke',
    message: `${error.detail ?? ''} What you see may be out of date.`,
  });
}

addEventListener('hashchange', () => {
  navigate();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
});
fill(document.querySelector('#banners'), outage.element, pause.element);
navigate();
follow(showConnection);
// Whatever keeps this from loading also breaks the feed, which says so and asks again once it is back.
keepFresh(new AbortController().signal, isAboutPolicy, () => get('eviction-policy').then(pause.show, () => {}));
