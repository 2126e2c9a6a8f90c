-- A daemon set's pods say so in their spec, which is all that the rules see of a pod.
update pod set spec = regexp_replace(spec::text, '\}\s*$', ',"daemon":true}')::json
where owner_kind = 'DaemonSet' and ended_at is null;
