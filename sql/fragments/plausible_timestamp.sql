-- Unset and skewed device clocks give times near 1970 or in the future.
timestamp BETWEEN TIMESTAMP '2000-01-01 00:00:00Z' AND current_timestamp()
