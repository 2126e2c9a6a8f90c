// Follows the event feed: keeps a copy of the nodes, and tells the views when to look again.

import { list, send } from './api.js';

const EVENT_PREFIX = 'dev.taintd.';
/** The server speaks at least every 15 seconds. */
const LONGEST_SILENCE_MILLIS = 40_000;
const LONGEST_RETRY_MILLIS = 5000;
const REFRESH_PAUSE_MILLIS = 400;

const listeners = new EventTarget();
const { promise: nodesLoaded, resolve: markLoaded } = Promise.withResolvers();

/** By name. A changed node is a new object. */
export const nodes = new Map();
export { nodesLoaded };

/** Such as "pod.evicted". */
export const typeOf = (event) => event.type.slice(EVENT_PREFIX.length);
export const isAboutNodes = (event) => typeOf(event).startsWith('node.');
export const isAboutPods = (event) => typeOf(event).startsWith('pod.');
export const isAboutPolicy = (event) => typeOf(event).startsWith('eviction-policy.');

export function onEvent(signal, listener) {
  listeners.addEventListener('event', ({ detail }) => listener(detail), { signal });
}

/**
 * Refreshes now, after every event that matters, and after a reconnection. A burst of events causes one refresh, and
 * two never overlap. Returns a function that asks for another.
 */
export function keepFresh(signal, matters, refresh) {
  let running = false;
  let stale = false;
  async function request() {
    stale = true;
    if (running) {
      return;
    }
    running = true;
    try {
      while (stale && !signal.aborted) {
        stale = false;
        await refresh();
        await pause(REFRESH_PAUSE_MILLIS);
      }
    } finally {
      running = false;
    }
  }
  onEvent(signal, (event) => matters(event) && request());
  listeners.addEventListener('connected', request, { signal });
  request();
  return request;
}

/** Never returns. Reports null when it is connected, and the error when it is not. */
export async function follow(report) {
  let cursor = null;
  for (let failures = 0; ; failures++) {
    try {
      cursor ??= await loadNodes();
      const connection = new AbortController();
      const headers = { Accept: 'text/event-stream' };
      const response = await send('events', { after: cursor }, { headers, signal: connection.signal });
      failures = 0;
      report(null);
      listeners.dispatchEvent(new Event('connected'));
      for await (const { id, data } of frames(response, connection)) {
        cursor = id ?? cursor;
        if (data) {
          publish(JSON.parse(data));
        }
      }
    } catch (error) {
      if (error.status === 410) {
        cursor = null;
      }
      report(error);
    }
    await pause(Math.min(250 * 2 ** failures, LONGEST_RETRY_MILLIS));
  }
}

async function loadNodes() {
  const { items, cursor } = await list('nodes');
  nodes.clear();
  items.forEach((node) => nodes.set(node.name, node));
  markLoaded();
  return cursor;
}

function publish(event) {
  if (typeOf(event) === 'node.deleted') {
    nodes.delete(event.subject);
  } else if (isAboutNodes(event)) {
    nodes.set(event.subject, event.data.node);
  }
  listeners.dispatchEvent(new CustomEvent('event', { detail: event }));
}

/** Server-sent events, read by hand because EventSource cannot send a token. */
async function* frames(response, connection) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (;;) {
    const watchdog = setTimeout(() => connection.abort(), LONGEST_SILENCE_MILLIS);
    const { done, value } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) {
      return;
    }
    const texts = (unfinished + value).split('\n\n');
    unfinished = texts.pop();
    for (const text of texts) {
      const lines = text.split('\n');
      const field = (prefix) => lines.find((line) => line.startsWith(prefix))?.slice(prefix.length);
      yield { id: field('id: '), data: field('data: ') };
    }
  }
}

const pause = (millis) => new Promise((resolve) => setTimeout(resolve, millis));
