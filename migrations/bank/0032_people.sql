-- The stable id of whoever raised, matched, registered or flagged, beside their name. Release 1 stored none.

LOCK TABLE ops.disputes, ops.complaints, ops.flags;

ALTER TABLE ops.disputes ADD created_by_id text, ADD matched_by_id text;
ALTER TABLE ops.complaints ADD created_by_id text;
ALTER TABLE ops.flags ADD created_by_id text;
