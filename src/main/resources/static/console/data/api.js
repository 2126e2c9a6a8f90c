// Calls to the public API. Each has a time limit, and none is ever sent again by itself.

import { setServerTime } from '../time.js';
import { token } from './token.js';

const LARGEST_PAGE = 5000;
const QUICK_MILLIS = 10_000;
/** A change to a whole fleet is answered once all its pods are in step. */
export const SLOW_MILLIS = 150_000;

/** Why the present token was refused; null while it is good. */
export const session = { refusal: null };

/** A refusal as RFC 9457 spells it. Without a status, there was no answer. */
export class Problem extends Error {
  constructor(members) {
    super(members.detail ?? members.title);
    Object.assign(this, members);
  }

  is(type) {
    return this.type === `urn:taintd:problem:${type}`;
  }

  /** Whether a write that ended so may have been stored all the same. */
  get leavesDoubt() {
    return !this.status || (this.status >= 500 && !this.is('issuer-unavailable'));
  }
}

/** Tags a template whose values are path segments. */
export const path = (texts, ...segments) => String.raw(texts, ...segments.map(encodeURIComponent));

export async function call(method, target, { query = {}, body, millis = QUICK_MILLIS } = {}) {
  const parameters = new URLSearchParams(
    Object.entries(query).flatMap(([name, values]) =>
      [values ?? []]
        .flat()
        .filter((value) => value !== '')
        .map((value) => [name, value]),
    ),
  );
  const isManifest = typeof body === 'string';
  const sent = token();
  const { response, text } = await exchange(`v1/${target}?${parameters}`, millis, {
    method,
    headers: {
      ...(sent && { Authorization: `Bearer ${sent}` }),
      ...(body !== undefined && { 'Content-Type': isManifest ? 'application/yaml' : 'application/json' }),
    },
    body: isManifest ? body : JSON.stringify(body),
  });
  setServerTime(response.headers.get('Date'));
  // A proxy's error page is not JSON.
  const json = response.headers.get('Content-Type')?.includes('json') && text ? JSON.parse(text) : undefined;
  if (response.ok) {
    return json;
  }
  const problem = new Problem({ title: `HTTP ${response.status}`, ...json, status: response.status });
  if (response.status === 401 && sent === token()) {
    session.refusal = problem;
  }
  throw problem;
}

/** Up to so many items of a list, with the cursor of its first page and whether more follow. */
export async function list(target, query = {}, most = Infinity) {
  const read = (have, page) =>
    call('GET', target, { query: { ...query, page, limit: Math.min(LARGEST_PAGE, most - have) } });
  let { items, next, cursor } = await read(0);
  while (next && items.length < most) {
    const page = await read(items.length, next);
    items = items.concat(page.items);
    next = page.next;
  }
  return { items, cursor, more: Boolean(next) };
}

async function exchange(url, millis, options) {
  try {
    const response = await fetch(url, { ...options, cache: 'no-store', signal: AbortSignal.timeout(millis) });
    return { response, text: await response.text() };
  } catch (failure) {
    const detail =
      failure.name === 'TimeoutError'
        ? `Nothing came within ${millis / 1000} seconds.`
        : 'Check that it is running and can be reached.';
    throw new Problem({ title: 'taintd does not answer', detail });
  }
}
