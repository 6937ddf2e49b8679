-- Whether every reader's date library can hold `timestamp`, in any zone.
timestamp >= TIMESTAMP '1900-01-01' AND timestamp < TIMESTAMP '9999-12-31'
