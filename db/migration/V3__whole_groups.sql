-- A group with a size is placed as one, so its pending members are looked up with the bound ones.
drop index pod_by_group;
create index pod_by_group on pod (namespace, group_name) where group_name is not null and phase in ('Bound', 'Pending');
