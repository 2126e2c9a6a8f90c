// Keeps a copy of the nodes by asking the feed once a second. A browser has only six connections for all its tabs, so
// no tab holds a stream open.

import { keepOnlyForms, redraw } from '../page.js';
import { call, list, session } from './api.js';
import { forgetAnswers, refresh } from './queries.js';

const POLL_MILLIS = 1000;
const PAGE = 2000;
const NODE_EVENTS = ['registered', 'updated', 'deleted'].map((verb) => `dev.taintd.node.${verb}`);

export const naturally = new Intl.Collator('en', { numeric: true }).compare;

const blank = () => ({ nodes: null, byName: new Map(), cursor: null, error: null, heardAt: 0, busy: false });

/** `nodes` is in order of name, null until they have come, and a new array after each change. */
export let fleet = blank();

export function startFeed() {
  setInterval(tick, POLL_MILLIS);
  document.addEventListener('visibilitychange', tick);
  tick();
}

/** Drops all that the last token was shown. */
export function startAfresh() {
  session.refusal = null;
  fleet = blank();
  forgetAnswers();
  keepOnlyForms();
  tick();
}

function tick() {
  if (!document.hidden) {
    redraw();
    if (!session.refusal && !fleet.busy) {
      poll(fleet);
    }
  }
}

async function poll(copy) {
  const before = copy.cursor;
  copy.busy = true;
  try {
    await (copy.cursor ? follow(copy) : load(copy));
    Object.assign(copy, { error: null, heardAt: Date.now() });
  } catch (error) {
    Object.assign(copy, { error, cursor: error.status === 410 ? null : copy.cursor });
  }
  copy.busy = false;
  refresh(before !== null && copy.cursor !== before);
  redraw();
}

async function load(copy) {
  const { items, cursor } = await list('nodes');
  copy.byName = new Map(items.map((node) => [node.name, node]));
  copy.cursor = cursor;
  sort(copy);
}

async function follow(copy) {
  for (let more = true; more; ) {
    const { items, cursor } = await call('GET', 'events', {
      query: { after: copy.cursor, type: NODE_EVENTS, limit: PAGE },
    });
    for (const { type, subject, data } of items) {
      if (type.endsWith('.deleted')) {
        copy.byName.delete(subject);
      } else {
        copy.byName.set(subject, data.node);
      }
    }
    copy.cursor = cursor;
    more = items.length === PAGE;
    if (items.length > 0) {
      sort(copy);
    }
  }
}

function sort(copy) {
  copy.nodes = [...copy.byName.values()].sort((one, other) => naturally(one.name, other.name));
}
