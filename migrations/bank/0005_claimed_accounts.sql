-- A confirmed credit never changes, so this holds up no writer. money_owed does the same for the few that are left.
UPDATE ops.credits c SET claimed_account_ref = t.account_ref
FROM ops.transactions t
WHERE t.txn_id = c.txn_id AND t.account_ref IS NOT NULL AND c.status = 'confirmed';
