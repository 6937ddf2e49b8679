-- The row's `timezone`, or null if Spark cannot use it. Its zone functions raise on a bad one,
-- the try_ forms too, so the zone is tried as the end of a timestamp's text.
CASE
    WHEN
        timezone RLIKE '^[A-Za-z+-]'
        AND timezone NOT RLIKE '[^A-Za-z0-9_/+:-]'
        AND try_to_timestamp(concat('2000-01-01 00:00:00 ', timezone)) IS NOT NULL
        THEN timezone
END
