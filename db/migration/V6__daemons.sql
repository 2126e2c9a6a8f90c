-- A replica does no more work once the schema is newer than its own. Those of 0.2.0 do not know that, so they are shut
-- out by the renaming of a column that they read first in every request.
alter table feed rename column origin to id_origin;
alter table feed add column schema_version numeric not null default 6;

-- A daemon set's pods say so in their spec, which is all that the rules see of a pod.
update pod set spec = regexp_replace(spec::text, '\}\s*$', ',"daemon":true}')::json
where owner_kind = 'DaemonSet' and ended_at is null;
