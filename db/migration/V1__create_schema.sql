-- Documents are json, not jsonb: taintd reads and writes them whole, and json is stored as it comes.
-- Names sort bytewise ("C"), as they do in Java, whatever the database's locale.

-- The one lock. Every write holds this row until it commits, which puts all changes in one order.
create table feed (
    only_row    boolean primary key default true check (only_row),
    head        bigint      not null,
    head_time   timestamptz not null,
    pruned      bigint      not null,
    pruned_time timestamptz not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

insert into feed (head, head_time, pruned, pruned_time) values (0, now(), 0, now());

create table event (
    position  bigint primary key,
    time      timestamptz      not null,
    type      text collate "C" not null,
    subject   text             not null,
    node      text collate "C",
    namespace text collate "C",
    actor     text             not null,
    data      json             not null
) with (autovacuum_vacuum_scale_factor = 0.02);

create index event_by_type on event (type, position);
create index event_by_node on event (node, position) where node is not null;
create index event_by_namespace on event (namespace, position) where namespace is not null;

create table node (
    name text collate "C" primary key,
    body json not null
);

-- Every kind but nodes and pods. The id is kind/namespace/name.
create table resource (
    id   text collate "C" primary key,
    kind text not null,
    body json not null
);

-- A pod is its meta, spec and status. The other columns repeat what queries need.
create table pod (
    uid          text collate "C" primary key,
    seq          bigint           not null, -- the position of its first event: orders pods of one name
    namespace    text collate "C" not null,
    name         text collate "C" not null,
    priority     integer          not null,
    group_name   text collate "C",
    owner_kind   text collate "C",
    owner_name   text collate "C",
    slot         text,
    replacements integer,
    phase        text collate "C" not null,
    node_name    text collate "C",
    evict_at     timestamptz,
    evicted_at   timestamptz,
    stop_by      timestamptz,
    ended_at     timestamptz,
    labels       jsonb,
    demand       text collate "C" not null, -- what it takes up on its node; text, so that equal ones can be grouped
    meta         json             not null,
    spec         json             not null,
    status       json             not null,
    bytes        integer          not null generated always as (octet_length(meta::text) + octet_length(spec::text)) stored
) with (autovacuum_vacuum_scale_factor = 0.02);

-- Ended pods far outnumber live ones, so the indexes of live queries leave them out or keep them apart.
create unique index pod_live_name on pod (namespace, name) where ended_at is null;
create index pod_by_name on pod (namespace, name, seq);
create index pod_by_node on pod (node_name, ended_at) where node_name is not null;
create index pod_counting_down on pod (evict_at, uid) where evict_at is not null;
create index pod_pending on pod (priority desc, seq) where phase = 'Pending';
create index pod_stopping on pod (stop_by) where stop_by is not null;
create index pod_by_group on pod (namespace, group_name) where group_name is not null and phase = 'Bound';
create index pod_by_owner on pod (namespace, owner_kind, owner_name, ended_at) where owner_name is not null;
create index pod_ended on pod (ended_at) where ended_at is not null;

-- Long toleration lists make documents large enough to be compressed, and lz4 does that several times faster.
do $$
begin
    alter table event alter column data set compression lz4;
    alter table pod alter column spec set compression lz4;
exception when feature_not_supported then
    null;
end $$;

-- A token bucket that all replicas share: the eviction rate, and each zone's rate of NoExecute taints.
create table pace (
    name     text primary key,
    empty_at timestamptz not null
);

-- Heartbeats stay out of the feed. The spare room on each page lets an update stay on it.
create table heartbeat (
    node     text collate "C" primary key,
    heard_at timestamptz not null
) with (fillfactor = 50);

-- The current unbroken stretch in which some replica could take heartbeats.
create table service_period (
    only_row      boolean primary key default true check (only_row),
    began         timestamptz not null,
    lasted        timestamptz not null,
    last_blackout timestamptz not null -- when every zone was last seen down
);

insert into service_period (began, lasted, last_blackout) values ('epoch', 'epoch', 'epoch');

-- Each webhook's secret and cursor. They stay out of the resource, which every event about it repeats.
create table webhook_delivery (
    webhook_uid       text primary key,
    revision          bigint  not null,
    secret            text    not null,
    done_through      bigint  not null,
    tried_through     bigint  not null,
    missed_events     bigint  not null,
    failures          integer not null,
    disabled          boolean not null,
    last_error        text,
    waiting_since     timestamptz,
    leased_until      timestamptz,
    retry_at          timestamptz,
    last_delivered_at timestamptz
);
