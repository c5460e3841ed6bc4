-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS reviews_with_raised_scores ON ops.reviews (review_id) WHERE raised_score IS NOT NULL;
