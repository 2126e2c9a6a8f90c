// The frame around the view that the address names.

import { startFeed } from './data/feed.js';
import { tracking, watch } from './data/queries.js';
import { forgetToken, token } from './data/token.js';
import { html, keyed, nothing, render } from './lit.js';
import { drawWith, redraw, remember, visit } from './page.js';
import { clusterStatus, clusterTrouble } from './parts/cluster.js';
import { connection, staleness } from './parts/freshness.js';
import { keepingRowInPlace } from './parts/lists.js';
import { pauseBanner } from './parts/pause.js';
import { signInDialog } from './parts/sign-in.js';
import { countdownsView } from './views/countdowns.js';
import { drainView } from './views/drain.js';
import { drainSettingsView } from './views/drain-settings.js';
import { drainsView } from './views/drains.js';
import { fleetView } from './views/fleet.js';
import { historyView } from './views/history.js';
import { nodeView } from './views/node.js';
import { planDrainView } from './views/plan-drain.js';
import { podView } from './views/pod.js';
import { repairsView } from './views/repairs.js';
import { taintView } from './views/taint.js';
import { whyView } from './views/why.js';

/** A view gets the rest of the address's path, and its query. */
const VIEWS = new Map(
  Object.entries({
    fleet: fleetView,
    nodes: nodeView,
    pods: podView,
    countdowns: countdownsView,
    taint: taintView,
    drains: drainsView,
    drain: drainView,
    'plan-drain': planDrainView,
    'drain-settings': drainSettingsView,
    repairs: repairsView,
    history: historyView,
    why: whyView,
  }),
);
const MENU = {
  fleet: 'Fleet',
  countdowns: 'Countdowns',
  taint: 'Taint',
  drains: 'Drains',
  repairs: 'Repairs',
  history: 'History',
  why: 'Why can’t my pod run?',
};
/** The menu's entry for each view that has none of its own. */
const UNDER = { nodes: 'fleet', pods: 'fleet', drain: 'drains', 'plan-drain': 'drains', 'drain-settings': 'drains' };

let drawnVisit;

function frame() {
  const [path, query] = location.hash.slice('#/'.length).split('?');
  const [named, ...names] = path.split('/');
  const section = VIEWS.has(named) ? named : 'fleet';
  // These come first, because the header reports on everything that they watch.
  const view = VIEWS.get(section)(names, new URLSearchParams(query));
  const banner = [pauseBanner(), clusterTrouble()];
  const me = watch('whoami').data;
  const link = ([name, title]) =>
    html`<a href="#/${name}" aria-current=${name === (UNDER[section] ?? section) ? 'page' : nothing}>${title}</a>`;
  return html`
    <header>
      <a class="brand" href="#/fleet"><img src="console/icon.svg" alt="" width="22" height="22">taintd</a>
      <nav aria-label="Views">${Object.entries(MENU).map(link)}</nav>
      ${clusterStatus()}
      ${connection()}
      <a href="swagger-ui/index.html">API</a>
      ${token() && identity(me)}
    </header>
    <div id="banners">${staleness()}${banner}</div>
    ${keyed(visit(), html`<main tabindex="-1">${view}</main>`)}
    ${signInDialog()}`;
}

const identity = (me) => html`
  <span id="me" class="quiet">${me && `${me.name} (${me.roles.join(', ')})`}</span>
  <button @click=${signOut}>Sign out</button>`;

function signOut() {
  forgetToken();
  location.reload();
}

function draw() {
  const loaded = tracking(() => render(frame(), document.body));
  document.title = `${document.querySelector('h1').textContent} · taintd`;
  const scroll = remember('scroll', () => ({ top: 0 }));
  if (drawnVisit !== visit()) {
    drawnVisit = visit();
    scroll.returning = true;
    document.querySelector('main').focus({ preventScroll: true });
  }
  // The page has its old height only once its data has come.
  if (scroll.returning) {
    scrollTo(0, scroll.top);
    scroll.returning = !loaded;
  }
}

history.scrollRestoration = 'manual';
addEventListener('scroll', () => {
  const scroll = remember('scroll', () => ({ top: 0 }));
  if (drawnVisit === visit() && !scroll.returning) {
    scroll.top = scrollY;
  }
});
addEventListener('popstate', redraw);
addEventListener('keydown', (event) => {
  const search = document.querySelector('[type=search]');
  if (event.key === '/' && search && !event.target.matches('input, select, textarea')) {
    event.preventDefault();
    search.focus();
  }
});
// The browser cannot point at a faulty field while it is folded away.
addEventListener('invalid', ({ target }) => target.closest('details')?.setAttribute('open', ''), true);
drawWith(() => keepingRowInPlace(draw));
startFeed();
