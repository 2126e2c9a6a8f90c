-- A replica of schema V1 reads this column before anything else, so from here on it can neither read nor write.
-- The rename also waits for a write that is under way.
alter table feed rename column pruned_time to pruned_at;

-- To a Kubernetes client version 0 means "any", so no list may have it.
update feed set head = 1, pruned = 1, pruned_at = head_time where head = 0;

alter table node rename to old_node;
alter index node_pkey rename to old_node_pkey;

create table node (
    name                      text collate "C" primary key,
    uid                       text        not null,
    version                   bigint      not null,
    created_at                timestamptz not null,
    labels                    json        not null,
    annotations               json        not null,
    manifest                  json,
    capacity                  json        not null,
    devices                   text[]      not null, -- each is driver/pool/name
    heartbeat_timeout_seconds bigint check (heartbeat_timeout_seconds > 0),
    boot_id                   text,
    state                     text check (state in ('Starting', 'Ready', 'NotReady', 'Unreachable')),
    state_since               timestamptz check ((state_since is null) = (state is null)),
    memory_pressure           boolean     not null,
    disk_pressure             boolean     not null,
    pid_pressure              boolean     not null,
    network_unavailable       boolean     not null,
    recent_failures           json        not null,
    drains                    json        not null,
    imports                   json        not null
);

-- Every hold, live or ended. A live one has no ended_at, and is stored nowhere else.
create table hold (
    id                          bigint generated always as identity primary key,
    node                        text collate "C" not null,
    device                      text collate "C",          -- driver/pool/name; null for the node itself
    key                         text collate "C" not null,
    value                       text             not null,
    effect                      text             not null check (effect in ('NoSchedule', 'PreferNoSchedule', 'NoExecute', 'None')),
    holder                      text collate "C" not null,
    reason                      text,
    since                       timestamptz      not null, -- when it came into force, or will
    ended_at                    timestamptz check (ended_at >= since),
    ended_by                    text check ((ended_by is null) = (ended_at is null)),
    evictions                   integer          not null default 0,
    evictions_as_oldest         integer          not null default 0, -- counts a pod once where several hold its taint
    added_at                    timestamptz      not null,
    starts_at                   timestamptz,
    ttl_seconds                 bigint,
    expires_at                  timestamptz,
    respect_budgets_for_seconds bigint,
    taint_added_at              timestamptz      not null, -- the taint's own times, which outlast its first hold
    taint_starts_at             timestamptz,
    taint_failing_since         timestamptz,
    place                       integer          not null, -- orders the live holds of one node or device
    live_node                   text collate "C" generated always as (case when ended_at is null then node end) stored
) with (autovacuum_vacuum_scale_factor = 0.02);

insert into node
select name, uid, version::bigint, "createdAt", coalesce(labels, '{}'), coalesce(annotations, '{}'), manifest,
       coalesce(capacity, '{}'),
       array(select concat_ws('/', d ->> 'driver', d ->> 'pool', d ->> 'name') from json_array_elements(devices) d),
       "heartbeatTimeoutSeconds", "bootId", state, since, "memoryPressure" is true, "diskPressure" is true,
       "pidPressure" is true, "networkUnavailable" is true, '[]', coalesce(drains, '[]'), '[]'
from old_node,
     json_to_record(body) as n (
         uid text, version text, "createdAt" timestamptz, labels json, annotations json, manifest json, capacity json,
         devices json, "heartbeatTimeoutSeconds" bigint, "bootId" text, conditions json, drains json),
     json_to_record(coalesce(conditions, '{}')) as c (
         state text, since timestamptz, "memoryPressure" boolean, "diskPressure" boolean, "pidPressure" boolean,
         "networkUnavailable" boolean);

-- The history is rebuilt from each node's versions: those in the kept events, and last the stored one.
set local work_mem = '64MB';
set local jit = off;

create temporary table node_version on commit drop as
select *,
       row_number() over by_age as number,
       lead(position) over by_age as next_position,
       lead(time) over by_age as next_time,
       lead(actor) over by_age as next_actor
from (select node, position, time, actor, type from event where type like 'dev.taintd.node.%'
      union all
      select name, head + 1, head_time, null, 'stored' from old_node, feed) versions
window by_age as (partition by node order by position);

create temporary view node_state as
select node, position, number, next_position, next_time, next_actor,
       -- Of an oldest version that is no registration, only the holds know since when they were there.
       case when number > 1 or type = 'dev.taintd.node.registered' then time end as time,
       taints, devices, "createdAt" as created_at
from (select v.*, e.data -> 'node' as body from node_version v join event e using (position)
      where v.type <> 'dev.taintd.node.deleted'
      union all
      select v.*, n.body from node_version v join old_node n on n.name = v.node where v.type = 'stored') bodies,
     json_to_record(body) as n (taints jsonb, devices jsonb, "createdAt" timestamptz)
union all
-- A node's oldest event also tells what it removed.
select v.node, 0, 0, position, v.time, v.actor, null, (data -> 'removed')::jsonb,
       (select jsonb_agg((d -> 'device') || jsonb_build_object('taints', d -> 'removed'))
        from jsonb_array_elements((data -> 'devices')::jsonb) d),
       (data -> 'node' ->> 'createdAt')::timestamptz
from node_version v join event using (position)
where number = 1;

-- One row for each hold of each version.
create temporary table sighting on commit drop as
select s.node, s.position, s.number, s.next_position, s.next_time, s.next_actor, carrier.device,
       t.key, t.effect, t.added_at as taint_added_at, t.starts_at as taint_starts_at, t.failing_since,
       h.holder, coalesce(h.value, '') as value, h.reason, h.added_at, h.starts_at, h.ttl, h.expires_at, h.patience,
       t.place * 1000 + h.place as place,
       greatest(coalesce(s.time, greatest(h.added_at, s.created_at)), h.starts_at) as in_force_from,
       coalesce(h.starts_at > s.time, false) as is_ahead
from node_state s,
     lateral (select null, s.taints
              union all
              select concat_ws('/', d ->> 'driver', d ->> 'pool', d ->> 'name'), d -> 'taints'
              from jsonb_array_elements(s.devices) d) carrier (device, taints),
     rows from (jsonb_to_recordset(carrier.taints) as (
         key text, effect text, "timeAdded" timestamptz, "startsAt" timestamptz, "failingSince" timestamptz, holds jsonb))
         with ordinality t (key, effect, added_at, starts_at, failing_since, holds, place),
     rows from (jsonb_to_recordset(t.holds) as (
         holder text, value text, reason text, since timestamptz, "startsAt" timestamptz, "ttlSeconds" bigint,
         "expiresAt" timestamptz, "respectBudgetsForSeconds" bigint))
         with ordinality h (holder, value, reason, added_at, starts_at, ttl, expires_at, patience, place);

-- A hold lasts over consecutive versions, unless it is in force and then moved to a later window.
create temporary table span on commit drop as
select * from (
    select *,
           min(position) over whole as first_position,
           max(number) over whole as last_number,
           min(in_force_from) filter (where next_time is null or in_force_from <= next_time) over whole as since
    from (select *, count(*) filter (where begins) over (partition by node, device, key, effect, holder order by number) as run
          from (select *,
                       number - 1 is distinct from lag(number) over same
                           or (is_ahead and lag(in_force_from <= next_time) over same) as begins
                from sighting
                window same as (partition by node, device, key, effect, holder order by number)) marked) runs
    window whole as (partition by node, device, key, effect, holder, run)) spans
where number = last_number and since is not null;

analyze span;

with eviction as materialized (
    select position, time, node, taint ->> 'key' as key,
           (device ->> 'driver') || '/' || (device ->> 'pool') || '/' || (device ->> 'name') as device
    from event, json_to_record(data -> 'pod' -> 'disruption') as d (reason text, taint json, device json)
    where type = 'dev.taintd.pod.evicted' and reason in ('DeletionByTaintManager', 'DeletionByDeviceTaintManager')
), blamed as (
    select s.ctid as span, count(*) as evictions, count(*) filter (where oldest) as as_oldest
    from (select s.ctid, row_number() over (partition by e.position order by s.first_position, s.place) = 1 as oldest
          from span s
          join eviction e on e.node = s.node and e.key = s.key and coalesce(e.device, '') = coalesce(s.device, '')
          where s.effect = 'NoExecute' and e.time >= s.since and e.position > s.first_position
            and (s.next_position is null or e.position < s.next_position)) s (ctid, oldest)
    group by s.ctid
)
insert into hold (node, device, key, value, effect, holder, reason, since, ended_at, ended_by, evictions,
                  evictions_as_oldest, added_at, starts_at, ttl_seconds, expires_at, respect_budgets_for_seconds,
                  taint_added_at, taint_starts_at, taint_failing_since, place)
select node, device, key, value, effect, holder, reason, since,
       case when next_time is not null then greatest(since, least(next_time, expires_at)) end,
       case when expires_at <= next_time then 'taintd' when next_time is not null then coalesce(next_actor, 'taintd') end,
       coalesce(evictions, 0), coalesce(as_oldest, 0), added_at, starts_at, ttl, expires_at, patience,
       taint_added_at, taint_starts_at, failing_since,
       row_number() over (partition by node, device, number order by place) - 1
from span left join blamed on blamed.span = span.ctid
order by since;

drop view node_state;
drop table old_node;

alter table hold add foreign key (live_node) references node;
-- No other index has live_node, so the write lane never walks through a node's history.
create unique index hold_live on hold (live_node, coalesce(device, ''), key, effect, holder) where live_node is not null;
create index hold_by_node on hold (node, since);
create index hold_by_age on hold (since, id);
create index hold_ended on hold (ended_at) where ended_at is not null;
analyze node, hold;
