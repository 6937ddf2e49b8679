import re

SHEET = {
    "metadata_id": "s1",
    "created_by": "u1",
    "created_at": "2025-01-01T00:00:00Z",
    "updated_at": "2025-01-01T00:00:00Z",
}


def test_a_filter_on_the_experiment_reaches_every_scan_and_no_table_is_read_twice(platform, trial):
    views = [it for it in platform.relations.values() if it["kind"] == "view"]
    inputs = {name for view in views for name in view["inputs"]}
    run = trial(inputs, [view["name"] for view in views])
    # Delta would answer for an empty table without a scan.
    rows = {name: [{"experiment_id": "e1"}] for name in inputs}
    run.add({**rows, "experiment_custom_metadata": [{"experiment_id": "e1", **SHEET}]})
    assert run.update().errors == []

    assert len(views) == 5
    for view in views:
        read = f"EXPLAIN FORMATTED SELECT * FROM {view['table']} WHERE experiment_id = 'e1'"
        [[plan]] = run.engine.execute(read, run.access).rows
        scans = re.findall(r"^\(\d+\) Scan .*?^ReadSchema", plan, re.MULTILINE | re.DOTALL)
        filtered = [scan for scan in scans if "EqualTo(experiment_id,e1)" in scan]
        assert len(filtered) == len(scans) == len(view["inputs"]), plan
