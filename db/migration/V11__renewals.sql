-- A renewal's event differs from the one before it only in a version and some times. Its data holds just those, and the
-- rest is stored once here. Each era of the feed has its own copy, so that pruning need not look for users.
create table event_template (
    era  bigint not null,
    id   uuid   not null,
    text text   not null,
    primary key (era, id)
);
alter table event add column template_id uuid;
