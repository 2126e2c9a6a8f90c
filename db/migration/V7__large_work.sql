-- A pod or node that makes its follow-up fail gets a row of its own, and is tried again. Nobody waits for it.
alter table backlog add column failed boolean not null default false,
    drop constraint backlog_pkey, add primary key (task, subject, failed);

-- Renewals queue up behind a long turn. No hold that expired after stalled_from lapses before stalled_until.
alter table feed add column stalled_from timestamptz, add column stalled_until timestamptz;
