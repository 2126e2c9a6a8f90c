-- A copy of a cluster's pod says so in its spec, which is all that the rules see of a pod.
update pod set spec = regexp_replace(spec::text, '\}\s*$', ',"mirrored":true}')::json
where ended_at is null and (meta -> 'imports')::jsonb @> '[{"mirrored": true}]';

alter table node add column addresses json not null default '[]';

-- One row. The replica that holds its lease runs the cluster connector, and leaves its report here for the others.
create table cluster (
    only_row       boolean primary key default true check (only_row),
    holder         uuid,
    leased_until   timestamptz not null default '-infinity',
    last_synced_at timestamptz,
    report         json
);
insert into cluster default values;
