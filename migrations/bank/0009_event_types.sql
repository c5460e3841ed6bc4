-- What a subscription can ask for. A flag must not be learnt of outside the analysts' desk.
INSERT INTO ops.event_types (event_type, subscribable) VALUES
    ('DisputeRaised', true),
    ('DisputeStatusChanged', true),
    ('DisputeDueSoon', true),
    ('DisputeBreached', true),
    ('CreditInstructed', true),
    ('CreditConfirmed', true),
    ('CreditFailed', true),
    ('CreditCancelled', true),
    ('TransactionStatusChanged', true),
    ('DocumentIngested', true),
    ('TransactionFlagged', false)
ON CONFLICT (event_type) DO UPDATE SET subscribable = excluded.subscribable;
