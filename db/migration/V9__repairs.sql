-- A node's copy counts its daemon pods and the members of groups.
update pod set demand = regexp_replace(demand, '\}\s*$',
        case when spec ->> 'daemon' = 'true' then ',"daemon":true}' else ',"grouped":true}' end)
where ended_at is null and (spec ->> 'daemon' = 'true' or group_name is not null);

-- The latest that has been heard of each alert, by which a late notification is known.
create table alert (
    holder    text collate "C" primary key,
    starts_at timestamptz not null,
    ended_at  timestamptz,
    heard_at  timestamptz not null
);
create index alert_by_age on alert (heard_at);
