// A small platform on a client that is generated from docs/openapi.json. `npm ci && npm run check` compiles it.
import createClient from 'openapi-fetch';
import type { components, paths } from './taintd.js';

export type Schemas = components['schemas'];

const taintd = createClient<paths>({ baseUrl: 'http://127.0.0.1:8080' });

/** Its uids make it safe to call again after a lost answer. */
export async function addRunners(names: string[]): Promise<string[]> {
  const nodes = names.map((name) => ({ name, uid: `runner-${name}`, taints: ['pool=ci:NoSchedule'] }));
  const { data, error } = await taintd.POST('/v1/batches', { body: { nodes } });
  if (error) throw new Error(`${error.detail} (request ${error.requestId})`);
  return data.nodes.flatMap((entry) => (entry.problem ? [`${entry.name}: ${entry.problem.detail}`] : []));
}

export async function reportReady(namespace: string, name: string): Promise<void> {
  const body: Schemas['PodPatch'] = { ready: true, labels: { warming: null } };
  await taintd.PATCH('/v1/namespaces/{namespace}/pods/{name}', { params: { path: { namespace, name } }, body });
}

/** The pods that stand in the way, if taintd refuses. */
export async function close(name: string): Promise<string[]> {
  const { error } = await taintd.POST('/v1/nodes/{name}/taints', {
    params: { path: { name }, query: { maxEvictions: 0 } },
    body: 'scale-down:NoExecute',
  });
  return error?.impact?.evictions.map((pod) => pod.name) ?? [];
}

export async function drainIdleRunners(): Promise<number | undefined> {
  const { data: idle } = await taintd.GET('/v1/nodes', { params: { query: { idle: true } } });
  const { data } = await taintd.POST('/v1/drains', {
    body: { name: 'scale-down', nodeNames: idle?.items.map((node) => node.name), maxUnavailable: '25%' },
  });
  return data?.forecast?.waves;
}

/** Calls back for each pod that must stop, and gives the cursor to go on from. */
export async function follow(after: string, stop: (uid: string, why?: string) => void): Promise<string> {
  const { data } = await taintd.GET('/v1/events', {
    params: { query: { after, type: ['dev.taintd.pod.*'], waitSeconds: 30 } },
  });
  for (const { type, data: change } of data?.items ?? []) {
    if (type === 'dev.taintd.pod.evicted' && change.pod) stop(change.pod.uid, change.pod.disruption?.reason);
  }
  return data?.cursor ?? after;
}
