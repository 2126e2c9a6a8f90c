-- Where this copy of the data lives. A dump's restore makes a new table; a promotion or a recovery to a point in time
-- starts a new timeline. Null on a standby, which has yet to become either.
create function feed_home() returns text language plpgsql as $$
declare
    home text := concat_ws('/', 'feed'::regclass::oid, (select oid from pg_database where datname = current_database()));
begin
    if pg_is_in_recovery() then
        return null;
    end if;
    return concat_ws('/', home, (select system_identifier from pg_control_system()), left(pg_walfile_name(pg_current_wal_lsn()), 8));
exception when insufficient_privilege or feature_not_supported or object_not_in_prerequisite_state then
    -- Some hosted services hide their write-ahead log.
    return home;
end $$;

-- The origin goes into every event's id. It is stored, at the value that those ids already have, so that they outlive a restore.
alter table feed add column origin bigint, add column home text;
update feed set home = feed_home(),
                origin = 'feed'::regclass::oid::bigint + (select oid::bigint << 31 from pg_database where datname = current_database());
alter table feed alter column origin set not null, alter column home set not null;

-- The numbers that the feed passed over after each restore, because writes that were lost may have had them.
create table feed_gap (
    position bigint primary key, -- of the event that follows the gap
    skipped  bigint not null
);
