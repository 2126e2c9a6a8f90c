// None of these may compile. If one does, its directive is unused, and that fails the check.

import type { Schemas } from './platform.js';
import type { paths } from './taintd.js';

type Pod = paths['/v1/namespaces/{namespace}/pods/{name}'];
type PodPatch = Pod['patch']['requestBody']['content']['application/merge-patch+json'];
type NewNode = paths['/v1/nodes']['post']['requestBody']['content']['application/json'];

declare const event: Schemas['CloudEvent'];

// @ts-expect-error A misspelt field of a patch.
export const patch: PodPatch = { redy: true };

// @ts-expect-error A node without a name.
export const node: NewNode = {};

// @ts-expect-error A misspelt member of an event's data.
export const uid = event.data.pood?.uid;

// @ts-expect-error Neither a number nor a percentage.
export const drain: Schemas['NewDrain'] = { name: 'kernel', maxUnavailable: true };

// @ts-expect-error A taint without an effect.
export const change: Schemas['TaintChange'] = { add: [{ key: 'fan' }] };
