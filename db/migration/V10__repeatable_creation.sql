-- Set for a node whose creator chose its uid.
alter table node add column request_digest text;
