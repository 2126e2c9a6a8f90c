-- A pod or node that makes its follow-up fail gets a row of its own, and is tried again. Nobody waits for it.
alter table backlog add column failed boolean not null default false,
    drop constraint backlog_pkey, add primary key (task, subject, failed);

-- Renewals queue up behind a long turn. No hold that expired after stalled_from lapses before stalled_until.
alter table feed add column stalled_from timestamptz, add column stalled_until timestamptz;

-- For searches of the feed. taintd's own events are so many that a search for them needs no index.
alter table event alter column subject type text collate "C";
create index event_by_subject on event (subject, position);
create index event_by_actor on event (actor, position) where actor <> 'taintd';
