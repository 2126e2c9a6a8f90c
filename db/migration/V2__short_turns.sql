-- The node on which a pending pod waits for the pods that it preempted to stop.
alter table pod add column nominated_node text collate "C";
create index pod_nominated on pod (nominated_node) where nominated_node is not null;

-- Tells a reconciler whether another replica has made pods for an owner since it looked.
create index pod_by_owner_age on pod (namespace, owner_kind, owner_name, seq) where owner_name is not null;

-- What a committed change has still to do to its pods, when they are too many for one turn of the write lane.
create table backlog (
    task         text collate "C" not null,
    subject      text collate "C" not null,
    since        bigint           not null, -- the position of the oldest change that waits for it
    position     bigint           not null, -- and of the newest
    leased_until timestamptz      not null default '-infinity',
    primary key (task, subject)
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

create index backlog_by_age on backlog (since, task, subject);

-- Budgets count the pods that are bound and ready.
alter table pod add column ready boolean not null default true;
