// Calls to the public API.

import { setServerTime } from './time.js';
import { askForToken, token } from './token.js';

export const LARGEST_PAGE = 5000;

/** A refusal as RFC 9457 spells it, or a failure to get any answer. */
export class Problem extends Error {
  constructor({ status, type, title, detail, errors = [] }) {
    super(detail ?? title);
    Object.assign(this, { status, type, title, detail, errors });
  }
}

/** Tags a template whose values are path segments. */
export function path(texts, ...segments) {
  return String.raw(texts, ...segments.map(encodeURIComponent));
}

export async function call(method, target, { query, body, signal } = {}) {
  const isManifest = typeof body === 'string';
  const response = await send(target, query, {
    method,
    signal,
    headers: body === undefined ? {} : { 'Content-Type': isManifest ? 'application/yaml' : 'application/json' },
    body: isManifest ? body : JSON.stringify(body),
  });
  return response.json();
}

export const get = (target, query, signal) => call('GET', target, { query, signal });

/** Every page of a list, with the cursor of the first. */
export async function list(target, query, signal) {
  const first = await get(target, { ...query, limit: LARGEST_PAGE }, signal);
  let { items, next } = first;
  while (next) {
    const page = await get(target, { ...query, limit: LARGEST_PAGE, page: next }, signal);
    items = items.concat(page.items);
    next = page.next;
  }
  return { items, cursor: first.cursor };
}

/** Gives a successful response. After a 401 it asks for a token and tries again. */
export async function send(target, query = {}, options = {}) {
  const parameters = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined));
  for (;;) {
    const sent = token();
    const headers = { ...options.headers, ...(sent && { Authorization: `Bearer ${sent}` }) };
    const response = await fetch(`v1/${target}?${parameters}`, { ...options, headers, cache: 'no-store' }).catch(() => {
      throw new Problem({ title: 'taintd does not answer', detail: 'Check that it is running and can be reached.' });
    });
    setServerTime(response.headers.get('Date'));
    if (response.ok) {
      return response;
    }
    const { status, statusText } = response;
    const problem = new Problem({ title: `HTTP ${status} ${statusText}`, ...(await response.json().catch(() => {})), status });
    if (status !== 401) {
      throw problem;
    }
    if (sent === token()) {
      await askForToken(problem.message);
    }
  }
}
