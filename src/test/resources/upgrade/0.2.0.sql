SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.feed_home() RETURNS text
    LANGUAGE plpgsql
    AS $$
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
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.backlog (
    task text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    since bigint NOT NULL,
    "position" bigint NOT NULL,
    leased_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000');
CREATE TABLE public.event (
    "position" bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    type text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL,
    node text COLLATE pg_catalog."C",
    namespace text COLLATE pg_catalog."C",
    actor text NOT NULL,
    data json NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');
ALTER TABLE ONLY public.event ALTER COLUMN data SET COMPRESSION lz4;
CREATE TABLE public.feed (
    only_row boolean DEFAULT true NOT NULL,
    head bigint NOT NULL,
    head_time timestamp with time zone NOT NULL,
    pruned bigint NOT NULL,
    pruned_at timestamp with time zone NOT NULL,
    origin bigint NOT NULL,
    home text NOT NULL,
    CONSTRAINT feed_only_row_check CHECK (only_row)
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000');
CREATE TABLE public.feed_gap (
    "position" bigint NOT NULL,
    skipped bigint NOT NULL
);
CREATE TABLE public.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE public.heartbeat (
    node text NOT NULL COLLATE pg_catalog."C",
    heard_at timestamp with time zone NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.hold (
    id bigint NOT NULL,
    node text NOT NULL COLLATE pg_catalog."C",
    device text COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL,
    effect text NOT NULL,
    holder text NOT NULL COLLATE pg_catalog."C",
    reason text,
    since timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    ended_by text,
    evictions integer DEFAULT 0 NOT NULL,
    evictions_as_oldest integer DEFAULT 0 NOT NULL,
    added_at timestamp with time zone NOT NULL,
    starts_at timestamp with time zone,
    ttl_seconds bigint,
    expires_at timestamp with time zone,
    respect_budgets_for_seconds bigint,
    taint_added_at timestamp with time zone NOT NULL,
    taint_starts_at timestamp with time zone,
    taint_failing_since timestamp with time zone,
    place integer NOT NULL,
    live_node text GENERATED ALWAYS AS (
CASE
    WHEN (ended_at IS NULL) THEN node
    ELSE NULL::text
END) STORED COLLATE pg_catalog."C",
    CONSTRAINT hold_check CHECK ((ended_at >= since)),
    CONSTRAINT hold_check1 CHECK (((ended_by IS NULL) = (ended_at IS NULL))),
    CONSTRAINT hold_effect_check CHECK ((effect = ANY (ARRAY['NoSchedule'::text, 'PreferNoSchedule'::text, 'NoExecute'::text, 'None'::text])))
)
WITH (autovacuum_vacuum_scale_factor='0.02');
ALTER TABLE public.hold ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.hold_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.node (
    name text NOT NULL COLLATE pg_catalog."C",
    uid text NOT NULL,
    version bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    labels json NOT NULL,
    annotations json NOT NULL,
    manifest json,
    capacity json NOT NULL,
    devices text[] NOT NULL,
    heartbeat_timeout_seconds bigint,
    boot_id text,
    state text,
    state_since timestamp with time zone,
    memory_pressure boolean NOT NULL,
    disk_pressure boolean NOT NULL,
    pid_pressure boolean NOT NULL,
    network_unavailable boolean NOT NULL,
    recent_failures json NOT NULL,
    drains json NOT NULL,
    imports json NOT NULL,
    CONSTRAINT node_check CHECK (((state_since IS NULL) = (state IS NULL))),
    CONSTRAINT node_heartbeat_timeout_seconds_check CHECK ((heartbeat_timeout_seconds > 0)),
    CONSTRAINT node_state_check CHECK ((state = ANY (ARRAY['Starting'::text, 'Ready'::text, 'NotReady'::text, 'Unreachable'::text])))
);
CREATE TABLE public.pace (
    name text NOT NULL,
    empty_at timestamp with time zone NOT NULL
);
CREATE TABLE public.pod (
    uid text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    priority integer NOT NULL,
    group_name text COLLATE pg_catalog."C",
    owner_kind text COLLATE pg_catalog."C",
    owner_name text COLLATE pg_catalog."C",
    slot text,
    replacements integer,
    phase text NOT NULL COLLATE pg_catalog."C",
    node_name text COLLATE pg_catalog."C",
    evict_at timestamp with time zone,
    evicted_at timestamp with time zone,
    stop_by timestamp with time zone,
    ended_at timestamp with time zone,
    labels jsonb,
    demand text NOT NULL COLLATE pg_catalog."C",
    meta json NOT NULL,
    spec json NOT NULL,
    status json NOT NULL,
    bytes integer GENERATED ALWAYS AS ((octet_length((meta)::text) + octet_length((spec)::text))) STORED NOT NULL,
    nominated_node text COLLATE pg_catalog."C",
    ready boolean DEFAULT true NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');
ALTER TABLE ONLY public.pod ALTER COLUMN spec SET COMPRESSION lz4;
CREATE TABLE public.resource (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    body json NOT NULL
);
CREATE TABLE public.service_period (
    only_row boolean DEFAULT true NOT NULL,
    began timestamp with time zone NOT NULL,
    lasted timestamp with time zone NOT NULL,
    last_blackout timestamp with time zone NOT NULL,
    CONSTRAINT service_period_only_row_check CHECK (only_row)
);
CREATE TABLE public.webhook_delivery (
    webhook_uid text NOT NULL,
    revision bigint NOT NULL,
    secret text NOT NULL,
    done_through bigint NOT NULL,
    tried_through bigint NOT NULL,
    missed_events bigint NOT NULL,
    failures integer NOT NULL,
    disabled boolean NOT NULL,
    last_error text,
    waiting_since timestamp with time zone,
    leased_until timestamp with time zone,
    retry_at timestamp with time zone,
    last_delivered_at timestamp with time zone
);
INSERT INTO public.event VALUES (2, '2026-01-01 00:00:00+00', 'dev.taintd.namespace.created', 'batch', NULL, 'batch', 'anonymous', '{"namespace":{"name":"batch","uid":"f9ac95b2-a8a4-4adf-a606-ad9672d8e40f","version":"2","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"defaultTolerations":[{"key":"spot","operator":"Exists"}],"allowedTolerations":[{"operator":"Exists"}]}}');
INSERT INTO public.event VALUES (3, '2026-01-01 00:00:00+00', 'dev.taintd.priority-class.created', 'urgent', NULL, NULL, 'anonymous', '{"priorityClass":{"name":"urgent","uid":"998eb621-d32d-4e7e-8e30-a6f909aa6fcb","version":"3","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"value":1000,"preemptionPolicy":"Never","globalDefault":false}}');
INSERT INTO public.event VALUES (4, '2026-01-01 00:00:00+00', 'dev.taintd.runtime-class.created', 'sandbox', NULL, NULL, 'anonymous', '{"runtimeClass":{"name":"sandbox","uid":"b876fc5a-62f5-407b-ab03-e2bdfdc1f45d","version":"4","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"nodeSelector":{"pool":"gpu"},"tolerations":[{"key":"sandbox","operator":"Exists"}],"overhead":{"memory":"64Mi"}}}');
INSERT INTO public.event VALUES (5, '2026-01-01 00:00:00+00', 'dev.taintd.eviction-policy.created', 'default', NULL, NULL, 'anonymous', '{"evictionPolicy":{"name":"default","uid":"eviction-policy","version":"5","createdAt":"1970-01-01T00:00:00.000000Z","labels":{},"annotations":{},"paused":false,"maxPerSecond":50.0,"taintLimits":[{"key":"gpu-error","labelSelector":"pool=gpu","maxNodes":2}]}}');
INSERT INTO public.event VALUES (6, '2026-01-01 00:00:00+00', 'dev.taintd.node.registered', 'small', 'small', NULL, 'anonymous', '{"node":{"name":"small","uid":"a610508a-b4b8-4e71-b4e8-edf18cc24c6c","version":"6","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{"note":"Zoë''s \"first\" box"},"capacity":{"cpu":"2"},"taints":[],"devices":[],"unschedulable":false},"added":[],"removed":[]}');
INSERT INTO public.event VALUES (7, '2026-01-01 00:00:00+00', 'dev.taintd.node.registered', 'gpu', 'gpu', NULL, 'anonymous', '{"node":{"name":"gpu","uid":"45faa3ac-4815-4e14-b8d0-6628a1048121","version":"7","createdAt":"2026-01-01T00:00:00.000000Z","labels":{"pool":"gpu"},"annotations":{},"capacity":{"cpu":"64","memory":"512Gi"},"taints":[],"devices":[{"name":"gpu-0","driver":"gpu.example","pool":"gpu","taints":[]},{"name":"gpu-1","driver":"gpu.example","pool":"gpu","taints":[{"key":"ecc","value":"rising","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"anonymous","value":"rising","since":"2026-01-01T00:00:00.000000Z"}]}]}],"unschedulable":false},"added":[],"removed":[],"devices":[{"device":{"name":"gpu-1","driver":"gpu.example","pool":"gpu"},"added":[{"key":"ecc","value":"rising","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"anonymous","value":"rising","since":"2026-01-01T00:00:00.000000Z"}]}],"removed":[]}]}');
INSERT INTO public.event VALUES (8, '2026-01-01 00:00:00+00', 'dev.taintd.node.registered', 'edge', 'edge', NULL, 'anonymous', '{"node":{"name":"edge","uid":"3aca11dd-e9b4-4bc8-9967-772b58e4d674","version":"8","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"capacity":{},"taints":[{"key":"node.kubernetes.io/not-ready","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd","reason":"the node has not reported yet","since":"2026-01-01T00:00:00.000000Z"}]}],"devices":[],"heartbeatTimeoutSeconds":40,"bootId":"boot-1","conditions":{"state":"Starting","since":"2026-01-01T00:00:00.000000Z","memoryPressure":false,"diskPressure":false,"pidPressure":false,"networkUnavailable":false},"unschedulable":false},"added":[{"key":"node.kubernetes.io/not-ready","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd","reason":"the node has not reported yet","since":"2026-01-01T00:00:00.000000Z"}]}],"removed":[]}');
INSERT INTO public.event VALUES (9, '2026-01-01 00:00:00+00', 'dev.taintd.node.updated', 'edge', 'edge', NULL, 'anonymous', '{"node":{"name":"edge","uid":"3aca11dd-e9b4-4bc8-9967-772b58e4d674","version":"9","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"capacity":{},"taints":[{"key":"node.kubernetes.io/disk-pressure","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd","reason":"the node reports it","since":"2026-01-01T00:00:00.000000Z"}]}],"devices":[],"heartbeatTimeoutSeconds":40,"bootId":"boot-1","conditions":{"state":"Ready","since":"2026-01-01T00:00:00.000000Z","memoryPressure":false,"diskPressure":true,"pidPressure":false,"networkUnavailable":false},"unschedulable":false},"added":[{"key":"node.kubernetes.io/disk-pressure","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd","reason":"the node reports it","since":"2026-01-01T00:00:00.000000Z"}]}],"removed":[{"key":"node.kubernetes.io/not-ready","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd","reason":"the node has not reported yet","since":"2026-01-01T00:00:00.000000Z"}]}]}');
INSERT INTO public.event VALUES (10, '2026-01-01 00:00:00+00', 'dev.taintd.node.registered', 'retired', 'retired', NULL, 'anonymous', '{"node":{"name":"retired","uid":"94ce5744-0f06-4e67-8b83-fe9a087b711f","version":"10","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"capacity":{},"taints":[],"devices":[],"unschedulable":false},"added":[],"removed":[]}');
INSERT INTO public.event VALUES (11, '2026-01-01 00:00:00+00', 'dev.taintd.node.registered', 'imported', 'imported', NULL, 'anonymous', '{"node":{"name":"imported","uid":"e50434dd-4c90-42d2-b0fa-fba1ee53a0ac","version":"11","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"imports":[{"by":"anonymous","created":true,"holds":[{"key":"node.kubernetes.io/unschedulable","effect":"NoSchedule"}]}],"capacity":{},"taints":[{"key":"node.kubernetes.io/unschedulable","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"anonymous","since":"2026-01-01T00:00:00.000000Z"}]}],"devices":[],"unschedulable":true},"added":[{"key":"node.kubernetes.io/unschedulable","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"anonymous","since":"2026-01-01T00:00:00.000000Z"}]}],"removed":[]}');
INSERT INTO public.event VALUES (12, '2026-01-01 00:00:00+00', 'dev.taintd.pod.bound', 'team/running', 'small', 'team', 'anonymous', '{"pod":{"name":"running","namespace":"team","uid":"c0c14dd3-2dfa-479d-ae62-caeebb2b52b3","version":"12","createdAt":"2026-01-01T00:00:00.000000Z","labels":{"app":"web"},"annotations":{},"tolerations":[{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}],"addedTolerations":[{"index":0,"by":"DefaultTolerationSeconds"},{"index":1,"by":"DefaultTolerationSeconds"}],"nodeSelector":{},"requests":{"cpu":"1500m"},"priority":1000,"priorityClassName":"urgent","preemptionPolicy":"Never","stopTimeoutSeconds":0,"phase":"Bound","ready":true,"nodeName":"small","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"countdowns":[],"stopping":false}}');
INSERT INTO public.event VALUES (31, '2026-01-01 00:00:00+00', 'dev.taintd.pod.eviction-scheduled', 'team/stopping', 'gpu', 'team', 'anonymous', '{"pod":{"name":"stopping","namespace":"team","uid":"2ec23e31-50d6-4602-970d-4e4580b5a707","version":"31","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"tolerations":[{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}],"addedTolerations":[{"index":0,"by":"DefaultTolerationSeconds"},{"index":1,"by":"DefaultTolerationSeconds"}],"nodeSelector":{},"requests":{},"priority":0,"stopTimeoutSeconds":120,"phase":"Bound","ready":true,"nodeName":"gpu","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"evictAt":"2026-01-01T00:00:00.000000Z","countdowns":[{"taint":{"key":"gpu-error","value":"xid79","effect":"NoExecute"},"since":"2026-01-01T00:00:00.000000Z","evictAt":"2026-01-01T00:00:00.000000Z"}],"stopping":false}}');
INSERT INTO public.event VALUES (13, '2026-01-01 00:00:00+00', 'dev.taintd.pod.bound', 'team/counting', 'gpu', 'team', 'anonymous', '{"pod":{"name":"counting","namespace":"team","uid":"4a5279a8-4270-47e9-87eb-de371b228725","version":"13","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"tolerations":[{"key":"gpu-error","operator":"Exists","effect":"NoExecute","tolerationSeconds":600},{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"sandbox","operator":"Exists"}],"addedTolerations":[{"index":1,"by":"DefaultTolerationSeconds"},{"index":2,"by":"DefaultTolerationSeconds"},{"index":3,"by":"RuntimeClass"}],"nodeSelector":{"pool":"gpu"},"requests":{},"overhead":{"memory":"64Mi"},"deviceClaims":[{"name":"gpu","driver":"gpu.example","count":1,"tolerations":[]}],"priority":0,"runtimeClassName":"sandbox","group":"training","expectedRunSeconds":60,"stopTimeoutSeconds":0,"phase":"Bound","ready":true,"nodeName":"gpu","boundAt":"2026-01-01T00:00:00.000000Z","devices":[{"claim":"gpu","name":"gpu-0","driver":"gpu.example","pool":"gpu"}],"countdowns":[],"stopping":false}}');
INSERT INTO public.event VALUES (14, '2026-01-01 00:00:00+00', 'dev.taintd.pod.bound', 'team/stopping', 'gpu', 'team', 'anonymous', '{"pod":{"name":"stopping","namespace":"team","uid":"2ec23e31-50d6-4602-970d-4e4580b5a707","version":"14","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"tolerations":[{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}],"addedTolerations":[{"index":0,"by":"DefaultTolerationSeconds"},{"index":1,"by":"DefaultTolerationSeconds"}],"nodeSelector":{},"requests":{},"priority":0,"stopTimeoutSeconds":120,"phase":"Bound","ready":true,"nodeName":"gpu","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"countdowns":[],"stopping":false}}');
INSERT INTO public.event VALUES (15, '2026-01-01 00:00:00+00', 'dev.taintd.pod.bound', 'team/orphaned', 'retired', 'team', 'anonymous', '{"pod":{"name":"orphaned","namespace":"team","uid":"662ecbc8-6927-44c5-941b-7079c70eaeb7","version":"15","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"tolerations":[{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}],"addedTolerations":[{"index":0,"by":"DefaultTolerationSeconds"},{"index":1,"by":"DefaultTolerationSeconds"}],"nodeSelector":{},"requests":{},"priority":0,"stopTimeoutSeconds":0,"phase":"Bound","ready":true,"nodeName":"retired","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"countdowns":[],"stopping":false}}');
INSERT INTO public.event VALUES (16, '2026-01-01 00:00:00+00', 'dev.taintd.pod.bound', 'team/finished', 'small', 'team', 'anonymous', '{"pod":{"name":"finished","namespace":"team","uid":"4ea7d4ff-bba2-4713-b5b9-87d3c200a28e","version":"16","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"tolerations":[{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}],"addedTolerations":[{"index":0,"by":"DefaultTolerationSeconds"},{"index":1,"by":"DefaultTolerationSeconds"}],"nodeSelector":{},"requests":{},"priority":0,"stopTimeoutSeconds":0,"phase":"Bound","ready":true,"nodeName":"small","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"countdowns":[],"stopping":false}}');
INSERT INTO public.event VALUES (17, '2026-01-01 00:00:00+00', 'dev.taintd.pod.finished', 'team/finished', 'small', 'team', 'anonymous', '{"pod":{"name":"finished","namespace":"team","uid":"4ea7d4ff-bba2-4713-b5b9-87d3c200a28e","version":"17","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"tolerations":[{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}],"addedTolerations":[{"index":0,"by":"DefaultTolerationSeconds"},{"index":1,"by":"DefaultTolerationSeconds"}],"nodeSelector":{},"requests":{},"priority":0,"stopTimeoutSeconds":0,"phase":"Finished","ready":true,"nodeName":"small","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"countdowns":[],"endedAt":"2026-01-01T00:00:00.000000Z","stopping":false}}');
INSERT INTO public.event VALUES (18, '2026-01-01 00:00:00+00', 'dev.taintd.pod.created', 'batch/pending', NULL, 'batch', 'anonymous', '{"pod":{"name":"pending","namespace":"batch","uid":"6292838b-9830-4c98-8e9d-ac5bdc12acc6","version":"18","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"tolerations":[{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"spot","operator":"Exists"}],"addedTolerations":[{"index":0,"by":"DefaultTolerationSeconds"},{"index":1,"by":"DefaultTolerationSeconds"},{"index":2,"by":"NamespaceDefault"}],"nodeSelector":{},"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"pool","operator":"In","values":["arm"]}]}]}},"requests":{},"priority":0,"stopTimeoutSeconds":0,"phase":"Pending","ready":true,"devices":[],"countdowns":[],"stopping":false}}');
INSERT INTO public.event VALUES (19, '2026-01-01 00:00:00+00', 'dev.taintd.pod.evicted', 'team/orphaned', 'retired', 'team', 'anonymous', '{"pod":{"name":"orphaned","namespace":"team","uid":"662ecbc8-6927-44c5-941b-7079c70eaeb7","version":"19","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"tolerations":[{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}],"addedTolerations":[{"index":0,"by":"DefaultTolerationSeconds"},{"index":1,"by":"DefaultTolerationSeconds"}],"nodeSelector":{},"requests":{},"priority":0,"stopTimeoutSeconds":0,"phase":"Evicted","ready":true,"nodeName":"retired","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"countdowns":[],"disruption":{"reason":"DeletionByPodGC","message":"PodGC: node no longer exists","time":"2026-01-01T00:00:00.000000Z"},"endedAt":"2026-01-01T00:00:00.000000Z","stopping":false}}');
INSERT INTO public.event VALUES (20, '2026-01-01 00:00:00+00', 'dev.taintd.node.deleted', 'retired', 'retired', NULL, 'anonymous', '{"node":{"name":"retired","uid":"94ce5744-0f06-4e67-8b83-fe9a087b711f","version":"20","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"capacity":{},"taints":[],"devices":[],"unschedulable":false},"added":[],"removed":[]}');
INSERT INTO public.event VALUES (21, '2026-01-01 00:00:00+00', 'dev.taintd.disruption-budget.created', 'team/web', NULL, 'team', 'anonymous', '{"disruptionBudget":{"name":"web","namespace":"team","uid":"9d6c42ba-6ca0-481d-8834-16b9735f760b","version":"21","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"selector":{"matchLabels":{"app":"web"}},"minAvailable":"50%","expectedPods":2}}');
INSERT INTO public.event VALUES (22, '2026-01-01 00:00:00+00', 'dev.taintd.daemon-set.created', 'team/driver', NULL, 'team', 'anonymous', '{"daemonSet":{"name":"driver","namespace":"team","uid":"d9c3a711-00ba-4832-b36f-8edc4202d595","version":"22","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"template":{"labels":{},"annotations":{},"tolerations":[{"operator":"Exists"}],"nodeSelector":{"pool":"gpu"},"requests":{},"stopTimeoutSeconds":0}}}');
INSERT INTO public.event VALUES (39, '2026-01-01 00:00:00+00', 'dev.taintd.webhook.created', 'audit', NULL, NULL, 'anonymous', '{"webhook":{"name":"audit","uid":"fccaeeb6-0aa9-4be2-a149-9e14f6f75349","version":"39","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"url":"https://hooks.invalid/taintd","types":["dev.taintd.pod.evicted"],"batchSize":1}}');
INSERT INTO public.event VALUES (23, '2026-01-01 00:00:00+00', 'dev.taintd.pod.bound', 'team/driver-406jlx5xxz', 'gpu', 'team', 'taintd', '{"pod":{"name":"driver-406jlx5xxz","namespace":"team","uid":"ccf50c12-4537-4e42-bfa7-81d0b08bce02","version":"23","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"tolerations":[{"operator":"Exists"},{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute"},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute"},{"key":"node.kubernetes.io/disk-pressure","operator":"Exists","effect":"NoSchedule"},{"key":"node.kubernetes.io/memory-pressure","operator":"Exists","effect":"NoSchedule"},{"key":"node.kubernetes.io/pid-pressure","operator":"Exists","effect":"NoSchedule"},{"key":"node.kubernetes.io/unschedulable","operator":"Exists","effect":"NoSchedule"}],"addedTolerations":[{"index":1,"by":"DaemonSet"},{"index":2,"by":"DaemonSet"},{"index":3,"by":"DaemonSet"},{"index":4,"by":"DaemonSet"},{"index":5,"by":"DaemonSet"},{"index":6,"by":"DaemonSet"}],"nodeSelector":{"pool":"gpu"},"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["gpu"]}]}]}},"requests":{},"priority":0,"stopTimeoutSeconds":0,"phase":"Bound","ready":true,"nodeName":"gpu","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"countdowns":[],"stopping":false,"owner":{"kind":"DaemonSet","name":"driver"},"slot":"gpu","replacements":0}}');
INSERT INTO public.event VALUES (24, '2026-01-01 00:00:00+00', 'dev.taintd.job.created', 'team/report', NULL, 'team', 'anonymous', '{"job":{"name":"report","namespace":"team","uid":"30fa2c56-e085-43e9-8120-de03595e365c","version":"24","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"template":{"labels":{},"annotations":{},"tolerations":[{"operator":"Exists"}],"nodeSelector":{},"requests":{"cpu":"100m"},"stopTimeoutSeconds":0},"parallelism":1,"suspend":false,"startedAt":"2026-01-01T00:00:00.000000Z","succeeded":0}}');
INSERT INTO public.event VALUES (25, '2026-01-01 00:00:00+00', 'dev.taintd.pod.bound', 'team/report-688icjjmr4', 'gpu', 'team', 'taintd', '{"pod":{"name":"report-688icjjmr4","namespace":"team","uid":"e895ee76-b8af-45d8-a572-414e025481a6","version":"25","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"tolerations":[{"operator":"Exists"}],"nodeSelector":{},"requests":{"cpu":"100m"},"priority":0,"stopTimeoutSeconds":0,"phase":"Bound","ready":true,"nodeName":"gpu","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"countdowns":[],"stopping":false,"owner":{"kind":"Job","name":"report"},"slot":"0","replacements":0}}');
INSERT INTO public.event VALUES (26, '2026-01-01 00:00:00+00', 'dev.taintd.node-taint-rule.created', 'dedicated', NULL, NULL, 'anonymous', '{"nodeTaintRule":{"name":"dedicated","uid":"19780c0c-a0c8-49e2-8f33-81f10a0e0e67","version":"26","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"labelSelector":"pool=gpu","taint":{"key":"dedicated","value":"ml","effect":"PreferNoSchedule"},"since":"2026-01-01T00:00:00.000000Z"}}');
INSERT INTO public.event VALUES (27, '2026-01-01 00:00:00+00', 'dev.taintd.node.updated', 'gpu', 'gpu', NULL, 'anonymous', '{"node":{"name":"gpu","uid":"45faa3ac-4815-4e14-b8d0-6628a1048121","version":"27","createdAt":"2026-01-01T00:00:00.000000Z","labels":{"pool":"gpu"},"annotations":{},"capacity":{"cpu":"64","memory":"512Gi"},"taints":[{"key":"dedicated","value":"ml","effect":"PreferNoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd/rule/dedicated","value":"ml","since":"2026-01-01T00:00:00.000000Z"}]}],"devices":[{"name":"gpu-0","driver":"gpu.example","pool":"gpu","taints":[]},{"name":"gpu-1","driver":"gpu.example","pool":"gpu","taints":[{"key":"ecc","value":"rising","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"anonymous","value":"rising","since":"2026-01-01T00:00:00.000000Z"}]}]}],"unschedulable":false},"added":[{"key":"dedicated","value":"ml","effect":"PreferNoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd/rule/dedicated","value":"ml","since":"2026-01-01T00:00:00.000000Z"}]}],"removed":[]}');
INSERT INTO public.event VALUES (28, '2026-01-01 00:00:00+00', 'dev.taintd.device-taint-rule.created', 'firmware', NULL, NULL, 'anonymous', '{"deviceTaintRule":{"name":"firmware","uid":"42b4f630-5c10-4103-99c5-e9e338dead4c","version":"28","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"selector":{"driver":"gpu.example"},"taint":{"key":"firmware","effect":"NoSchedule"},"since":"2026-01-01T00:00:00.000000Z"}}');
INSERT INTO public.event VALUES (29, '2026-01-01 00:00:00+00', 'dev.taintd.node.updated', 'gpu', 'gpu', NULL, 'anonymous', '{"node":{"name":"gpu","uid":"45faa3ac-4815-4e14-b8d0-6628a1048121","version":"29","createdAt":"2026-01-01T00:00:00.000000Z","labels":{"pool":"gpu"},"annotations":{},"capacity":{"cpu":"64","memory":"512Gi"},"taints":[{"key":"dedicated","value":"ml","effect":"PreferNoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd/rule/dedicated","value":"ml","since":"2026-01-01T00:00:00.000000Z"}]}],"devices":[{"name":"gpu-0","driver":"gpu.example","pool":"gpu","taints":[{"key":"firmware","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd/rule/firmware","since":"2026-01-01T00:00:00.000000Z"}]}]},{"name":"gpu-1","driver":"gpu.example","pool":"gpu","taints":[{"key":"ecc","value":"rising","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"anonymous","value":"rising","since":"2026-01-01T00:00:00.000000Z"}]},{"key":"firmware","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd/rule/firmware","since":"2026-01-01T00:00:00.000000Z"}]}]}],"unschedulable":false},"added":[],"removed":[],"devices":[{"device":{"name":"gpu-0","driver":"gpu.example","pool":"gpu"},"added":[{"key":"firmware","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd/rule/firmware","since":"2026-01-01T00:00:00.000000Z"}]}],"removed":[]},{"device":{"name":"gpu-1","driver":"gpu.example","pool":"gpu"},"added":[{"key":"firmware","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd/rule/firmware","since":"2026-01-01T00:00:00.000000Z"}]}],"removed":[]}]}');
INSERT INTO public.event VALUES (30, '2026-01-01 00:00:00+00', 'dev.taintd.node.updated', 'gpu', 'gpu', NULL, 'anonymous', '{"node":{"name":"gpu","uid":"45faa3ac-4815-4e14-b8d0-6628a1048121","version":"30","createdAt":"2026-01-01T00:00:00.000000Z","labels":{"pool":"gpu"},"annotations":{},"capacity":{"cpu":"64","memory":"512Gi"},"taints":[{"key":"dedicated","value":"ml","effect":"PreferNoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd/rule/dedicated","value":"ml","since":"2026-01-01T00:00:00.000000Z"}]},{"key":"gpu-error","value":"xid79","effect":"NoExecute","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"health-bot","value":"xid79","reason":"ECC errors","ttlSeconds":3600,"since":"2026-01-01T00:00:00.000000Z","expiresAt":"2026-01-01T01:00:00.000000Z"}]}],"devices":[{"name":"gpu-0","driver":"gpu.example","pool":"gpu","taints":[{"key":"firmware","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd/rule/firmware","since":"2026-01-01T00:00:00.000000Z"}]}]},{"name":"gpu-1","driver":"gpu.example","pool":"gpu","taints":[{"key":"ecc","value":"rising","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"anonymous","value":"rising","since":"2026-01-01T00:00:00.000000Z"}]},{"key":"firmware","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd/rule/firmware","since":"2026-01-01T00:00:00.000000Z"}]}]}],"unschedulable":false},"added":[{"key":"gpu-error","value":"xid79","effect":"NoExecute","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"health-bot","value":"xid79","reason":"ECC errors","ttlSeconds":3600,"since":"2026-01-01T00:00:00.000000Z","expiresAt":"2026-01-01T01:00:00.000000Z"}]}],"removed":[]}');
INSERT INTO public.event VALUES (32, '2026-01-01 00:00:00+00', 'dev.taintd.pod.eviction-scheduled', 'team/counting', 'gpu', 'team', 'anonymous', '{"pod":{"name":"counting","namespace":"team","uid":"4a5279a8-4270-47e9-87eb-de371b228725","version":"32","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"tolerations":[{"key":"gpu-error","operator":"Exists","effect":"NoExecute","tolerationSeconds":600},{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"sandbox","operator":"Exists"}],"addedTolerations":[{"index":1,"by":"DefaultTolerationSeconds"},{"index":2,"by":"DefaultTolerationSeconds"},{"index":3,"by":"RuntimeClass"}],"nodeSelector":{"pool":"gpu"},"requests":{},"overhead":{"memory":"64Mi"},"deviceClaims":[{"name":"gpu","driver":"gpu.example","count":1,"tolerations":[]}],"priority":0,"runtimeClassName":"sandbox","group":"training","expectedRunSeconds":60,"stopTimeoutSeconds":0,"phase":"Bound","ready":true,"nodeName":"gpu","boundAt":"2026-01-01T00:00:00.000000Z","devices":[{"claim":"gpu","name":"gpu-0","driver":"gpu.example","pool":"gpu"}],"evictAt":"2026-01-01T00:10:00.000000Z","countdowns":[{"taint":{"key":"gpu-error","value":"xid79","effect":"NoExecute"},"toleration":{"key":"gpu-error","operator":"Exists","effect":"NoExecute","tolerationSeconds":600},"since":"2026-01-01T00:00:00.000000Z","evictAt":"2026-01-01T00:10:00.000000Z"}],"stopping":false}}');
INSERT INTO public.event VALUES (33, '2026-01-01 00:00:00+00', 'dev.taintd.pod.evicted', 'team/stopping', 'gpu', 'team', 'taintd', '{"pod":{"name":"stopping","namespace":"team","uid":"2ec23e31-50d6-4602-970d-4e4580b5a707","version":"33","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"tolerations":[{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}],"addedTolerations":[{"index":0,"by":"DefaultTolerationSeconds"},{"index":1,"by":"DefaultTolerationSeconds"}],"nodeSelector":{},"requests":{},"priority":0,"stopTimeoutSeconds":120,"phase":"Evicted","ready":true,"nodeName":"gpu","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"countdowns":[],"disruption":{"reason":"DeletionByTaintManager","message":"Taint manager: deleting due to NoExecute taint gpu-error=xid79:NoExecute","time":"2026-01-01T00:00:00.000000Z","taint":{"key":"gpu-error","value":"xid79","effect":"NoExecute"},"holds":[{"holder":"health-bot","reason":"ECC errors"}]},"stopBy":"2026-01-01T00:02:00.000000Z","stopping":true}}');
INSERT INTO public.event VALUES (34, '2026-01-01 00:00:00+00', 'dev.taintd.node.updated', 'gpu', 'gpu', NULL, 'anonymous', '{"node":{"name":"gpu","uid":"45faa3ac-4815-4e14-b8d0-6628a1048121","version":"34","createdAt":"2026-01-01T00:00:00.000000Z","labels":{"pool":"gpu"},"annotations":{},"capacity":{"cpu":"64","memory":"512Gi"},"taints":[{"key":"dedicated","value":"ml","effect":"PreferNoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd/rule/dedicated","value":"ml","since":"2026-01-01T00:00:00.000000Z"}]},{"key":"gpu-error","value":"xid79","effect":"NoExecute","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"health-bot","value":"xid79","reason":"ECC errors","ttlSeconds":3600,"since":"2026-01-01T00:00:00.000000Z","expiresAt":"2026-01-01T01:00:00.000000Z"},{"holder":"on-call","value":"xid79","since":"2026-01-01T00:00:00.000000Z"}]}],"devices":[{"name":"gpu-0","driver":"gpu.example","pool":"gpu","taints":[{"key":"firmware","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd/rule/firmware","since":"2026-01-01T00:00:00.000000Z"}]}]},{"name":"gpu-1","driver":"gpu.example","pool":"gpu","taints":[{"key":"ecc","value":"rising","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"anonymous","value":"rising","since":"2026-01-01T00:00:00.000000Z"}]},{"key":"firmware","effect":"NoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd/rule/firmware","since":"2026-01-01T00:00:00.000000Z"}]}]}],"unschedulable":false},"added":[],"removed":[]}');
INSERT INTO public.event VALUES (35, '2026-01-01 00:00:00+00', 'dev.taintd.node.updated', 'small', 'small', NULL, 'anonymous', '{"node":{"name":"small","uid":"a610508a-b4b8-4e71-b4e8-edf18cc24c6c","version":"35","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{"note":"Zoë''s \"first\" box"},"capacity":{"cpu":"2"},"taints":[{"key":"maintenance","effect":"NoExecute","timeAdded":"2026-01-01T00:00:00.000000Z","startsAt":"2026-02-01T00:00:00.000000Z","holds":[{"holder":"anonymous","startsAt":"2026-02-01T00:00:00.000000Z","respectBudgetsForSeconds":900,"since":"2026-01-01T00:00:00.000000Z"}]}],"devices":[],"unschedulable":false},"added":[{"key":"maintenance","effect":"NoExecute","timeAdded":"2026-01-01T00:00:00.000000Z","startsAt":"2026-02-01T00:00:00.000000Z","holds":[{"holder":"anonymous","startsAt":"2026-02-01T00:00:00.000000Z","respectBudgetsForSeconds":900,"since":"2026-01-01T00:00:00.000000Z"}]}],"removed":[]}');
INSERT INTO public.event VALUES (36, '2026-01-01 00:00:00+00', 'dev.taintd.pod.eviction-scheduled', 'team/running', 'small', 'team', 'anonymous', '{"pod":{"name":"running","namespace":"team","uid":"c0c14dd3-2dfa-479d-ae62-caeebb2b52b3","version":"36","createdAt":"2026-01-01T00:00:00.000000Z","labels":{"app":"web"},"annotations":{},"tolerations":[{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}],"addedTolerations":[{"index":0,"by":"DefaultTolerationSeconds"},{"index":1,"by":"DefaultTolerationSeconds"}],"nodeSelector":{},"requests":{"cpu":"1500m"},"priority":1000,"priorityClassName":"urgent","preemptionPolicy":"Never","stopTimeoutSeconds":0,"phase":"Bound","ready":true,"nodeName":"small","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"evictAt":"2026-02-01T00:00:00.000000Z","countdowns":[{"taint":{"key":"maintenance","effect":"NoExecute"},"since":"2026-02-01T00:00:00.000000Z","evictAt":"2026-02-01T00:00:00.000000Z"}],"stopping":false}}');
INSERT INTO public.event VALUES (37, '2026-01-01 00:00:00+00', 'dev.taintd.drain.created', 'kernel', NULL, NULL, 'anonymous', '{"drain":{"name":"kernel","uid":"7c864a28-9f78-42be-8165-4ee5efab8405","version":"37","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"nodeNames":["small"],"key":"maintenance","maxUnavailable":1,"allowStranded":false,"completeOnReboot":false,"maxFailed":0,"windows":[],"repeat":false,"paused":true,"phase":"Paused","round":37,"startedAt":"2026-01-01T00:00:00.000000Z","members":["small"]}}');
INSERT INTO public.event VALUES (38, '2026-01-01 00:00:00+00', 'dev.taintd.node.updated', 'small', 'small', NULL, 'anonymous', '{"node":{"name":"small","uid":"a610508a-b4b8-4e71-b4e8-edf18cc24c6c","version":"38","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{"note":"Zoë''s \"first\" box"},"capacity":{"cpu":"2"},"taints":[{"key":"maintenance","effect":"NoExecute","timeAdded":"2026-01-01T00:00:00.000000Z","startsAt":"2026-02-01T00:00:00.000000Z","holds":[{"holder":"anonymous","startsAt":"2026-02-01T00:00:00.000000Z","respectBudgetsForSeconds":900,"since":"2026-01-01T00:00:00.000000Z"}]},{"key":"maintenance","effect":"PreferNoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd/drain/kernel","since":"2026-01-01T00:00:00.000000Z"}]}],"devices":[],"drains":[{"drain":"kernel","state":"Waiting","since":"2026-01-01T00:00:00.000000Z","round":37}],"unschedulable":false},"added":[{"key":"maintenance","effect":"PreferNoSchedule","timeAdded":"2026-01-01T00:00:00.000000Z","holds":[{"holder":"taintd/drain/kernel","since":"2026-01-01T00:00:00.000000Z"}]}],"removed":[]}');
INSERT INTO public.feed VALUES (true, 39, '2026-01-01 00:00:00+00', 1, '2026-12-27 10:59:03.627088+00', 35184372105226, '16394/16384/7723936621063436069/00000001');
INSERT INTO public.flyway_schema_history VALUES (1, '1', 'create schema', 'SQL', 'V1__create_schema.sql', 703418886, 'taintd', '2026-12-27 16:44:03.561006', 47, true);
INSERT INTO public.flyway_schema_history VALUES (2, '2', 'short turns', 'SQL', 'V2__short_turns.sql', -513352017, 'taintd', '2026-12-27 16:44:03.688271', 11, true);
INSERT INTO public.flyway_schema_history VALUES (3, '3', 'whole groups', 'SQL', 'V3__whole_groups.sql', -823425144, 'taintd', '2026-12-27 16:44:03.718738', 5, true);
INSERT INTO public.flyway_schema_history VALUES (4, '4', 'nodes and holds', 'SQL', 'V4__nodes_and_holds.sql', 1415345726, 'taintd', '2026-12-27 16:44:03.736363', 54, true);
INSERT INTO public.flyway_schema_history VALUES (5, '5', 'restores', 'SQL', 'V5__restores.sql', 1021924219, 'taintd', '2026-12-27 16:44:03.817397', 9, true);
INSERT INTO public.heartbeat VALUES ('edge', '2026-01-01 00:00:00+00');
INSERT INTO public.hold OVERRIDING SYSTEM VALUE VALUES (1, 'gpu', 'gpu.example/gpu/gpu-1', 'ecc', 'rising', 'NoSchedule', 'anonymous', NULL, '2026-01-01 00:00:00+00', NULL, NULL, 0, 0, '2026-01-01 00:00:00+00', NULL, NULL, NULL, NULL, '2026-01-01 00:00:00+00', NULL, NULL, 0, DEFAULT);
INSERT INTO public.hold OVERRIDING SYSTEM VALUE VALUES (3, 'edge', NULL, 'node.kubernetes.io/disk-pressure', '', 'NoSchedule', 'taintd', 'the node reports it', '2026-01-01 00:00:00+00', NULL, NULL, 0, 0, '2026-01-01 00:00:00+00', NULL, NULL, NULL, NULL, '2026-01-01 00:00:00+00', NULL, NULL, 0, DEFAULT);
INSERT INTO public.hold OVERRIDING SYSTEM VALUE VALUES (2, 'edge', NULL, 'node.kubernetes.io/not-ready', '', 'NoSchedule', 'taintd', 'the node has not reported yet', '2026-01-01 00:00:00+00', '2026-01-01 00:00:00+00', 'anonymous', 0, 0, '2026-01-01 00:00:00+00', NULL, NULL, NULL, NULL, '2026-01-01 00:00:00+00', NULL, NULL, 0, DEFAULT);
INSERT INTO public.hold OVERRIDING SYSTEM VALUE VALUES (4, 'imported', NULL, 'node.kubernetes.io/unschedulable', '', 'NoSchedule', 'anonymous', NULL, '2026-01-01 00:00:00+00', NULL, NULL, 0, 0, '2026-01-01 00:00:00+00', NULL, NULL, NULL, NULL, '2026-01-01 00:00:00+00', NULL, NULL, 0, DEFAULT);
INSERT INTO public.hold OVERRIDING SYSTEM VALUE VALUES (5, 'gpu', NULL, 'dedicated', 'ml', 'PreferNoSchedule', 'taintd/rule/dedicated', NULL, '2026-01-01 00:00:00+00', NULL, NULL, 0, 0, '2026-01-01 00:00:00+00', NULL, NULL, NULL, NULL, '2026-01-01 00:00:00+00', NULL, NULL, 0, DEFAULT);
INSERT INTO public.hold OVERRIDING SYSTEM VALUE VALUES (6, 'gpu', 'gpu.example/gpu/gpu-0', 'firmware', '', 'NoSchedule', 'taintd/rule/firmware', NULL, '2026-01-01 00:00:00+00', NULL, NULL, 0, 0, '2026-01-01 00:00:00+00', NULL, NULL, NULL, NULL, '2026-01-01 00:00:00+00', NULL, NULL, 0, DEFAULT);
INSERT INTO public.hold OVERRIDING SYSTEM VALUE VALUES (7, 'gpu', 'gpu.example/gpu/gpu-1', 'firmware', '', 'NoSchedule', 'taintd/rule/firmware', NULL, '2026-01-01 00:00:00+00', NULL, NULL, 0, 0, '2026-01-01 00:00:00+00', NULL, NULL, NULL, NULL, '2026-01-01 00:00:00+00', NULL, NULL, 1, DEFAULT);
INSERT INTO public.hold OVERRIDING SYSTEM VALUE VALUES (8, 'gpu', NULL, 'gpu-error', 'xid79', 'NoExecute', 'health-bot', 'ECC errors', '2026-01-01 00:00:00+00', NULL, NULL, 1, 1, '2026-01-01 00:00:00+00', NULL, 3600, '2026-01-01 01:00:00+00', NULL, '2026-01-01 00:00:00+00', NULL, NULL, 1, DEFAULT);
INSERT INTO public.hold OVERRIDING SYSTEM VALUE VALUES (9, 'gpu', NULL, 'gpu-error', 'xid79', 'NoExecute', 'on-call', NULL, '2026-01-01 00:00:00+00', NULL, NULL, 0, 0, '2026-01-01 00:00:00+00', NULL, NULL, NULL, NULL, '2026-01-01 00:00:00+00', NULL, NULL, 2, DEFAULT);
INSERT INTO public.hold OVERRIDING SYSTEM VALUE VALUES (10, 'small', NULL, 'maintenance', '', 'NoExecute', 'anonymous', NULL, '2026-02-01 00:00:00+00', NULL, NULL, 0, 0, '2026-01-01 00:00:00+00', '2026-02-01 00:00:00+00', NULL, NULL, 900, '2026-01-01 00:00:00+00', '2026-02-01 00:00:00+00', NULL, 0, DEFAULT);
INSERT INTO public.hold OVERRIDING SYSTEM VALUE VALUES (11, 'small', NULL, 'maintenance', '', 'PreferNoSchedule', 'taintd/drain/kernel', NULL, '2026-01-01 00:00:00+00', NULL, NULL, 0, 0, '2026-01-01 00:00:00+00', NULL, NULL, NULL, NULL, '2026-01-01 00:00:00+00', NULL, NULL, 1, DEFAULT);
INSERT INTO public.node VALUES ('edge', '3aca11dd-e9b4-4bc8-9967-772b58e4d674', 9, '2026-01-01 00:00:00+00', '{}', '{}', NULL, '{}', '{}', 40, 'boot-1', 'Ready', '2026-01-01 00:00:00+00', false, true, false, false, '[]', '[]', '[]');
INSERT INTO public.node VALUES ('imported', 'e50434dd-4c90-42d2-b0fa-fba1ee53a0ac', 11, '2026-01-01 00:00:00+00', '{}', '{}', NULL, '{}', '{}', NULL, NULL, NULL, NULL, false, false, false, false, '[]', '[]', '[{"by":"anonymous","created":true,"holds":[{"key":"node.kubernetes.io/unschedulable","effect":"NoSchedule"}]}]');
INSERT INTO public.node VALUES ('gpu', '45faa3ac-4815-4e14-b8d0-6628a1048121', 34, '2026-01-01 00:00:00+00', '{"pool":"gpu"}', '{}', NULL, '{"cpu":"64","memory":"512Gi"}', '{gpu.example/gpu/gpu-0,gpu.example/gpu/gpu-1}', NULL, NULL, NULL, NULL, false, false, false, false, '[]', '[]', '[]');
INSERT INTO public.node VALUES ('small', 'a610508a-b4b8-4e71-b4e8-edf18cc24c6c', 38, '2026-01-01 00:00:00+00', '{}', '{"note":"Zoë''s \"first\" box"}', NULL, '{"cpu":"2"}', '{}', NULL, NULL, NULL, NULL, false, false, false, false, '[]', '[{"drain":"kernel","state":"Waiting","since":"2026-01-01T00:00:00.000000Z","round":37}]', '[]');
INSERT INTO public.pace VALUES ('evictions', '2025-12-31 23:59:59.02+00');
INSERT INTO public.pod VALUES ('4ea7d4ff-bba2-4713-b5b9-87d3c200a28e', 16, 'team', 'finished', 0, NULL, NULL, NULL, NULL, NULL, 'Finished', 'small', NULL, NULL, NULL, '2026-01-01 00:00:00+00', NULL, '', '{"name":"finished","namespace":"team","uid":"4ea7d4ff-bba2-4713-b5b9-87d3c200a28e","version":"17","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{}}', '{"tolerations":[{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}],"addedTolerations":[{"index":0,"by":"DefaultTolerationSeconds"},{"index":1,"by":"DefaultTolerationSeconds"}],"nodeSelector":{},"requests":{},"priority":0,"stopTimeoutSeconds":0}', '{"phase":"Finished","ready":true,"nodeName":"small","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"countdowns":[],"endedAt":"2026-01-01T00:00:00.000000Z","stopping":false}', DEFAULT, NULL, true);
INSERT INTO public.pod VALUES ('6292838b-9830-4c98-8e9d-ac5bdc12acc6', 18, 'batch', 'pending', 0, NULL, NULL, NULL, NULL, NULL, 'Pending', NULL, NULL, NULL, NULL, NULL, NULL, '{"amounts":{}}', '{"name":"pending","namespace":"batch","uid":"6292838b-9830-4c98-8e9d-ac5bdc12acc6","version":"18","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{}}', '{"tolerations":[{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"spot","operator":"Exists"}],"addedTolerations":[{"index":0,"by":"DefaultTolerationSeconds"},{"index":1,"by":"DefaultTolerationSeconds"},{"index":2,"by":"NamespaceDefault"}],"nodeSelector":{},"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"pool","operator":"In","values":["arm"]}]}]}},"requests":{},"priority":0,"stopTimeoutSeconds":0}', '{"phase":"Pending","ready":true,"devices":[],"countdowns":[],"stopping":false}', DEFAULT, NULL, true);
INSERT INTO public.pod VALUES ('662ecbc8-6927-44c5-941b-7079c70eaeb7', 15, 'team', 'orphaned', 0, NULL, NULL, NULL, NULL, NULL, 'Evicted', 'retired', NULL, '2026-01-01 00:00:00+00', NULL, '2026-01-01 00:00:00+00', NULL, '', '{"name":"orphaned","namespace":"team","uid":"662ecbc8-6927-44c5-941b-7079c70eaeb7","version":"19","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{}}', '{"tolerations":[{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}],"addedTolerations":[{"index":0,"by":"DefaultTolerationSeconds"},{"index":1,"by":"DefaultTolerationSeconds"}],"nodeSelector":{},"requests":{},"priority":0,"stopTimeoutSeconds":0}', '{"phase":"Evicted","ready":true,"nodeName":"retired","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"countdowns":[],"disruption":{"reason":"DeletionByPodGC","message":"PodGC: node no longer exists","time":"2026-01-01T00:00:00.000000Z"},"endedAt":"2026-01-01T00:00:00.000000Z","stopping":false}', DEFAULT, NULL, true);
INSERT INTO public.pod VALUES ('ccf50c12-4537-4e42-bfa7-81d0b08bce02', 23, 'team', 'driver-406jlx5xxz', 0, NULL, 'DaemonSet', 'driver', 'gpu', 0, 'Bound', 'gpu', NULL, NULL, NULL, NULL, NULL, '{"amounts":{}}', '{"name":"driver-406jlx5xxz","namespace":"team","uid":"ccf50c12-4537-4e42-bfa7-81d0b08bce02","version":"23","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{}}', '{"tolerations":[{"operator":"Exists"},{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute"},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute"},{"key":"node.kubernetes.io/disk-pressure","operator":"Exists","effect":"NoSchedule"},{"key":"node.kubernetes.io/memory-pressure","operator":"Exists","effect":"NoSchedule"},{"key":"node.kubernetes.io/pid-pressure","operator":"Exists","effect":"NoSchedule"},{"key":"node.kubernetes.io/unschedulable","operator":"Exists","effect":"NoSchedule"}],"addedTolerations":[{"index":1,"by":"DaemonSet"},{"index":2,"by":"DaemonSet"},{"index":3,"by":"DaemonSet"},{"index":4,"by":"DaemonSet"},{"index":5,"by":"DaemonSet"},{"index":6,"by":"DaemonSet"}],"nodeSelector":{"pool":"gpu"},"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchFields":[{"key":"metadata.name","operator":"In","values":["gpu"]}]}]}},"requests":{},"priority":0,"stopTimeoutSeconds":0}', '{"phase":"Bound","ready":true,"nodeName":"gpu","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"countdowns":[],"stopping":false}', DEFAULT, NULL, true);
INSERT INTO public.pod VALUES ('c0c14dd3-2dfa-479d-ae62-caeebb2b52b3', 12, 'team', 'running', 1000, NULL, NULL, NULL, NULL, NULL, 'Bound', 'small', '2026-02-01 00:00:00+00', NULL, NULL, NULL, '{"app": "web"}', '{"amounts":{"cpu":1500},"priority":1000}', '{"name":"running","namespace":"team","uid":"c0c14dd3-2dfa-479d-ae62-caeebb2b52b3","version":"36","createdAt":"2026-01-01T00:00:00.000000Z","labels":{"app":"web"},"annotations":{}}', '{"tolerations":[{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}],"addedTolerations":[{"index":0,"by":"DefaultTolerationSeconds"},{"index":1,"by":"DefaultTolerationSeconds"}],"nodeSelector":{},"requests":{"cpu":"1500m"},"priority":1000,"priorityClassName":"urgent","preemptionPolicy":"Never","stopTimeoutSeconds":0}', '{"phase":"Bound","ready":true,"nodeName":"small","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"evictAt":"2026-02-01T00:00:00.000000Z","countdowns":[{"taint":{"key":"maintenance","effect":"NoExecute"},"since":"2026-02-01T00:00:00.000000Z","evictAt":"2026-02-01T00:00:00.000000Z"}],"stopping":false}', DEFAULT, NULL, true);
INSERT INTO public.pod VALUES ('e895ee76-b8af-45d8-a572-414e025481a6', 25, 'team', 'report-688icjjmr4', 0, NULL, 'Job', 'report', '0', 0, 'Bound', 'gpu', NULL, NULL, NULL, NULL, NULL, '{"amounts":{"cpu":100}}', '{"name":"report-688icjjmr4","namespace":"team","uid":"e895ee76-b8af-45d8-a572-414e025481a6","version":"25","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{}}', '{"tolerations":[{"operator":"Exists"}],"nodeSelector":{},"requests":{"cpu":"100m"},"priority":0,"stopTimeoutSeconds":0}', '{"phase":"Bound","ready":true,"nodeName":"gpu","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"countdowns":[],"stopping":false}', DEFAULT, NULL, true);
INSERT INTO public.pod VALUES ('4a5279a8-4270-47e9-87eb-de371b228725', 13, 'team', 'counting', 0, 'training', NULL, NULL, NULL, NULL, 'Bound', 'gpu', '2026-01-01 00:10:00+00', NULL, NULL, NULL, NULL, '{"amounts":{"memory":67108864},"devices":[{"name":"gpu-0","driver":"gpu.example","pool":"gpu"}]}', '{"name":"counting","namespace":"team","uid":"4a5279a8-4270-47e9-87eb-de371b228725","version":"32","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{}}', '{"tolerations":[{"key":"gpu-error","operator":"Exists","effect":"NoExecute","tolerationSeconds":600},{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"sandbox","operator":"Exists"}],"addedTolerations":[{"index":1,"by":"DefaultTolerationSeconds"},{"index":2,"by":"DefaultTolerationSeconds"},{"index":3,"by":"RuntimeClass"}],"nodeSelector":{"pool":"gpu"},"requests":{},"overhead":{"memory":"64Mi"},"deviceClaims":[{"name":"gpu","driver":"gpu.example","count":1,"tolerations":[]}],"priority":0,"runtimeClassName":"sandbox","group":"training","expectedRunSeconds":60,"stopTimeoutSeconds":0}', '{"phase":"Bound","ready":true,"nodeName":"gpu","boundAt":"2026-01-01T00:00:00.000000Z","devices":[{"claim":"gpu","name":"gpu-0","driver":"gpu.example","pool":"gpu"}],"evictAt":"2026-01-01T00:10:00.000000Z","countdowns":[{"taint":{"key":"gpu-error","value":"xid79","effect":"NoExecute"},"toleration":{"key":"gpu-error","operator":"Exists","effect":"NoExecute","tolerationSeconds":600},"since":"2026-01-01T00:00:00.000000Z","evictAt":"2026-01-01T00:10:00.000000Z"}],"stopping":false}', DEFAULT, NULL, true);
INSERT INTO public.pod VALUES ('2ec23e31-50d6-4602-970d-4e4580b5a707', 14, 'team', 'stopping', 0, NULL, NULL, NULL, NULL, NULL, 'Evicted', 'gpu', NULL, '2026-01-01 00:00:00+00', '2026-01-01 00:02:00+00', NULL, NULL, '{"amounts":{}}', '{"name":"stopping","namespace":"team","uid":"2ec23e31-50d6-4602-970d-4e4580b5a707","version":"33","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{}}', '{"tolerations":[{"key":"node.kubernetes.io/not-ready","operator":"Exists","effect":"NoExecute","tolerationSeconds":300},{"key":"node.kubernetes.io/unreachable","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}],"addedTolerations":[{"index":0,"by":"DefaultTolerationSeconds"},{"index":1,"by":"DefaultTolerationSeconds"}],"nodeSelector":{},"requests":{},"priority":0,"stopTimeoutSeconds":120}', '{"phase":"Evicted","ready":true,"nodeName":"gpu","boundAt":"2026-01-01T00:00:00.000000Z","devices":[],"countdowns":[],"disruption":{"reason":"DeletionByTaintManager","message":"Taint manager: deleting due to NoExecute taint gpu-error=xid79:NoExecute","time":"2026-01-01T00:00:00.000000Z","taint":{"key":"gpu-error","value":"xid79","effect":"NoExecute"},"holds":[{"holder":"health-bot","reason":"ECC errors"}]},"stopBy":"2026-01-01T00:02:00.000000Z","stopping":true}', DEFAULT, NULL, true);
INSERT INTO public.resource VALUES ('Namespace/batch', 'Namespace', '{"name":"batch","uid":"f9ac95b2-a8a4-4adf-a606-ad9672d8e40f","version":"2","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"defaultTolerations":[{"key":"spot","operator":"Exists"}],"allowedTolerations":[{"operator":"Exists"}]}');
INSERT INTO public.resource VALUES ('PriorityClass/urgent', 'PriorityClass', '{"name":"urgent","uid":"998eb621-d32d-4e7e-8e30-a6f909aa6fcb","version":"3","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"value":1000,"preemptionPolicy":"Never","globalDefault":false}');
INSERT INTO public.resource VALUES ('RuntimeClass/sandbox', 'RuntimeClass', '{"name":"sandbox","uid":"b876fc5a-62f5-407b-ab03-e2bdfdc1f45d","version":"4","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"nodeSelector":{"pool":"gpu"},"tolerations":[{"key":"sandbox","operator":"Exists"}],"overhead":{"memory":"64Mi"}}');
INSERT INTO public.resource VALUES ('EvictionPolicy/default', 'EvictionPolicy', '{"name":"default","uid":"eviction-policy","version":"5","createdAt":"1970-01-01T00:00:00.000000Z","labels":{},"annotations":{},"paused":false,"maxPerSecond":50.0,"taintLimits":[{"key":"gpu-error","labelSelector":"pool=gpu","maxNodes":2}]}');
INSERT INTO public.resource VALUES ('DisruptionBudget/team/web', 'DisruptionBudget', '{"name":"web","namespace":"team","uid":"9d6c42ba-6ca0-481d-8834-16b9735f760b","version":"21","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"selector":{"matchLabels":{"app":"web"}},"minAvailable":"50%","expectedPods":2}');
INSERT INTO public.resource VALUES ('DaemonSet/team/driver', 'DaemonSet', '{"name":"driver","namespace":"team","uid":"d9c3a711-00ba-4832-b36f-8edc4202d595","version":"22","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"template":{"labels":{},"annotations":{},"tolerations":[{"operator":"Exists"}],"nodeSelector":{"pool":"gpu"},"requests":{},"stopTimeoutSeconds":0}}');
INSERT INTO public.resource VALUES ('Job/team/report', 'Job', '{"name":"report","namespace":"team","uid":"30fa2c56-e085-43e9-8120-de03595e365c","version":"24","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"template":{"labels":{},"annotations":{},"tolerations":[{"operator":"Exists"}],"nodeSelector":{},"requests":{"cpu":"100m"},"stopTimeoutSeconds":0},"parallelism":1,"suspend":false,"startedAt":"2026-01-01T00:00:00.000000Z","succeeded":0}');
INSERT INTO public.resource VALUES ('NodeTaintRule/dedicated', 'NodeTaintRule', '{"name":"dedicated","uid":"19780c0c-a0c8-49e2-8f33-81f10a0e0e67","version":"26","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"labelSelector":"pool=gpu","taint":{"key":"dedicated","value":"ml","effect":"PreferNoSchedule"},"since":"2026-01-01T00:00:00.000000Z"}');
INSERT INTO public.resource VALUES ('DeviceTaintRule/firmware', 'DeviceTaintRule', '{"name":"firmware","uid":"42b4f630-5c10-4103-99c5-e9e338dead4c","version":"28","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"selector":{"driver":"gpu.example"},"taint":{"key":"firmware","effect":"NoSchedule"},"since":"2026-01-01T00:00:00.000000Z"}');
INSERT INTO public.resource VALUES ('Drain/kernel', 'Drain', '{"name":"kernel","uid":"7c864a28-9f78-42be-8165-4ee5efab8405","version":"37","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"nodeNames":["small"],"key":"maintenance","maxUnavailable":1,"allowStranded":false,"completeOnReboot":false,"maxFailed":0,"windows":[],"repeat":false,"paused":true,"phase":"Paused","round":37,"startedAt":"2026-01-01T00:00:00.000000Z","members":["small"]}');
INSERT INTO public.resource VALUES ('Webhook/audit', 'Webhook', '{"name":"audit","uid":"fccaeeb6-0aa9-4be2-a149-9e14f6f75349","version":"39","createdAt":"2026-01-01T00:00:00.000000Z","labels":{},"annotations":{},"url":"https://hooks.invalid/taintd","types":["dev.taintd.pod.evicted"],"batchSize":1}');
INSERT INTO public.service_period VALUES (true, '1970-01-01 00:00:00+00', '1970-01-01 00:00:00+00', '1970-01-01 00:00:00+00');
INSERT INTO public.webhook_delivery VALUES ('fccaeeb6-0aa9-4be2-a149-9e14f6f75349', 0, 'whsec_+DhIbCVrKM3BAdpqJh/v0QgIZOTAMx0Cn5jJiB0DxZE=', 39, 0, 0, 0, false, NULL, NULL, NULL, NULL, NULL);
SELECT pg_catalog.setval('public.hold_id_seq', 11, true);
ALTER TABLE ONLY public.backlog
    ADD CONSTRAINT backlog_pkey PRIMARY KEY (task, subject);
ALTER TABLE ONLY public.event
    ADD CONSTRAINT event_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.feed_gap
    ADD CONSTRAINT feed_gap_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.feed
    ADD CONSTRAINT feed_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY public.heartbeat
    ADD CONSTRAINT heartbeat_pkey PRIMARY KEY (node);
ALTER TABLE ONLY public.hold
    ADD CONSTRAINT hold_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.node
    ADD CONSTRAINT node_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.pace
    ADD CONSTRAINT pace_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.pod
    ADD CONSTRAINT pod_pkey PRIMARY KEY (uid);
ALTER TABLE ONLY public.resource
    ADD CONSTRAINT resource_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.service_period
    ADD CONSTRAINT service_period_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.webhook_delivery
    ADD CONSTRAINT webhook_delivery_pkey PRIMARY KEY (webhook_uid);
CREATE INDEX backlog_by_age ON public.backlog USING btree (since, task, subject);
CREATE INDEX event_by_namespace ON public.event USING btree (namespace, "position") WHERE (namespace IS NOT NULL);
CREATE INDEX event_by_node ON public.event USING btree (node, "position") WHERE (node IS NOT NULL);
CREATE INDEX event_by_type ON public.event USING btree (type, "position");
CREATE INDEX flyway_schema_history_s_idx ON public.flyway_schema_history USING btree (success);
CREATE INDEX hold_by_age ON public.hold USING btree (since, id);
CREATE INDEX hold_by_node ON public.hold USING btree (node, since);
CREATE INDEX hold_ended ON public.hold USING btree (ended_at) WHERE (ended_at IS NOT NULL);
CREATE UNIQUE INDEX hold_live ON public.hold USING btree (live_node, COALESCE(device, ''::text), key, effect, holder) WHERE (live_node IS NOT NULL);
CREATE INDEX pod_by_group ON public.pod USING btree (namespace, group_name) WHERE ((group_name IS NOT NULL) AND (phase = ANY (ARRAY['Bound'::text, 'Pending'::text])));
CREATE INDEX pod_by_name ON public.pod USING btree (namespace, name, seq);
CREATE INDEX pod_by_node ON public.pod USING btree (node_name, ended_at) WHERE (node_name IS NOT NULL);
CREATE INDEX pod_by_owner ON public.pod USING btree (namespace, owner_kind, owner_name, ended_at) WHERE (owner_name IS NOT NULL);
CREATE INDEX pod_by_owner_age ON public.pod USING btree (namespace, owner_kind, owner_name, seq) WHERE (owner_name IS NOT NULL);
CREATE INDEX pod_counting_down ON public.pod USING btree (evict_at, uid) WHERE (evict_at IS NOT NULL);
CREATE INDEX pod_ended ON public.pod USING btree (ended_at) WHERE (ended_at IS NOT NULL);
CREATE UNIQUE INDEX pod_live_name ON public.pod USING btree (namespace, name) WHERE (ended_at IS NULL);
CREATE INDEX pod_nominated ON public.pod USING btree (nominated_node) WHERE (nominated_node IS NOT NULL);
CREATE INDEX pod_pending ON public.pod USING btree (priority DESC, seq) WHERE (phase = 'Pending'::text);
CREATE INDEX pod_stopping ON public.pod USING btree (stop_by) WHERE (stop_by IS NOT NULL);
ALTER TABLE ONLY public.hold
    ADD CONSTRAINT hold_live_node_fkey FOREIGN KEY (live_node) REFERENCES public.node(name);
