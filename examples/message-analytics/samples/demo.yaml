# What `sandbox demo` does once the platform is deployed. Every sample is synthetic.
steps:
  - put: landing
    to: landing
  - update: true

  - title: Reference tables copied from PostgreSQL
    as: analyst
    query: >-
      SELECT count(*) AS tables, sum(rows_written) AS rows_written FROM bronze.sync_watermarks
  - title: What was quarantined, and why
    as: analyst
    query: >-
      SELECT message_id, content, array_join(quarantine_reasons, ', ') AS reasons
      FROM silver.messages_quarantine
      ORDER BY message_id, content
  - title: Sentiment per day, from a stand-in that counts words and is no model
    as: analyst
    query: >-
      SELECT metric_date, total_messages, positive_count, negative_count, neutral_count,
        array_join(top_entities.entity, ', ') AS top_entities
      FROM gold.daily_sentiment_metrics
      ORDER BY metric_date
  - title: The report, on groups in which at least five people wrote
    as: public
    query: >-
      SELECT group_slug, week_start, author_count, negative_share, after_hours_share, risk_level,
        array_join(signals, ', ') AS signals
      FROM reports.risk_analysis
      ORDER BY group_slug

next:
  - run: sandbox query "SELECT * FROM gold.psychosocial_features"
    to: read any table
  - run: graph
    to: draw the tables' lineage
