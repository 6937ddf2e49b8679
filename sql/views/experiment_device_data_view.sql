/*
description: Each device and firmware of an experiment, with its measurement count as it is now.
kind: view
*/
-- Counted in silver, as gold carries no firmware.
WITH totals AS (
    SELECT
        experiment_id,
        device_id,
        device_firmware,
        count(*) AS measurements
    FROM {{ ref('clean_data') }}
    GROUP BY experiment_id, device_id, device_firmware
)

SELECT
    devices.id,
    devices.experiment_id,
    devices.device_id,
    devices.client_id,
    devices.device_firmware,
    devices.device_name,
    devices.device_version,
    devices.device_battery,
    coalesce(totals.measurements, 0) AS total_measurements,
    devices.processed_timestamp,
    devices.device
FROM {{ ref('experiment_device_data') }} AS devices
LEFT JOIN totals
    ON
        devices.experiment_id = totals.experiment_id
        AND devices.device_id <=> totals.device_id
        AND devices.device_firmware <=> totals.device_firmware
