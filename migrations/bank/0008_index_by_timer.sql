-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS disputes_by_timer
    ON ops.disputes (least(remind_at, breach_at, judge_at, provisional_remind_at, provisional_breach_at))
    WHERE settled_at IS NULL
      AND least(remind_at, breach_at, judge_at, provisional_remind_at, provisional_breach_at) IS NOT NULL;
