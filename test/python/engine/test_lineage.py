import pytest

from centrum_sandbox.local.lineage import column_origins

PLATFORM = {"t": {"table": "`c`.`s`.`t`"}}
T = "`c`.`s`.`t`"
# What cannot be traced is taken to come from anywhere.
EVERY_COLUMN = ["t.device", "t.n", "t.user_id"]


@pytest.mark.parametrize(
    ("sql", "origins"),
    [
        (f"SELECT user_id AS x FROM {T}", ["t.user_id"]),
        (f"SELECT sha2(upper(user_id), 256) AS x FROM {T}", ["t.user_id"]),
        (f"SELECT count(DISTINCT user_id) AS x FROM {T} GROUP BY n", []),
        (f"SELECT max(n) FILTER (WHERE user_id > '') AS x FROM {T}", ["t.n"]),
        (f"SELECT sum(n) OVER (PARTITION BY user_id) AS x FROM {T}", ["t.n"]),
        (f"SELECT collect_set(user_id) AS x FROM {T}", ["t.user_id"]),
        (f"SELECT device.id AS x FROM {T}", ["t.device.id"]),
        (
            f"WITH a AS (SELECT * FROM {T}), b AS (SELECT user_id u FROM a) SELECT u x FROM b",
            ["t.user_id"],
        ),
        (f"SELECT n AS x FROM {T} UNION ALL SELECT user_id FROM {T}", ["t.n", "t.user_id"]),
        (f"SELECT (SELECT max(user_id) FROM {T}) AS x", ["t.user_id"]),
        (f"SELECT user_id AS y, concat(y, '') AS x FROM {T}", ["t.user_id"]),
        (f"SELECT x FROM {T} LATERAL VIEW explode(array(user_id)) e AS x", ["t.user_id"]),
        (f"SELECT explode(array(user_id)) AS x FROM {T}", ["t.user_id"]),
        (f"SELECT inline(array(named_struct('x', user_id))) FROM {T}", ["t.user_id"]),
        (f"SELECT stack(1, user_id) AS (x) FROM {T}", ["t.user_id"]),
        (f"SELECT x FROM (SELECT user_id FROM {T}) AS renamed (x)", ["t.user_id"]),
        (f"SELECT s.x FROM (SELECT struct(user_id AS x) AS s FROM {T})", ["t.user_id"]),
        (f"SELECT s.* FROM (SELECT struct(user_id AS x) AS s FROM {T})", EVERY_COLUMN),
        (
            f"SELECT x FROM (SELECT inline(array(named_struct('x', user_id))) FROM {T})",
            ["t.user_id"],
        ),
        (f"SELECT transform(array(1), i -> user_id) AS x FROM {T}", ["t.user_id"]),
        (f"SELECT USER_ID AS X FROM {T}", ["t.user_id"]),
        (f"SELECT to_json(struct(*)) AS x FROM {T}", EVERY_COLUMN),
        (f"SELECT x FROM {T} UNPIVOT (x FOR k IN (user_id))", ["t.user_id"]),
    ],
)
def test_a_value_is_traced_through_renames_but_not_through_counts(sql, origins):
    relation = {"name": "r", "inputs": ["t"], "flows": [{"sql": sql, "streams": []}]}
    columns = {"t": ["user_id", "n", "device"], "r": ["x"]}
    assert column_origins(relation, columns, PLATFORM) == {"x": origins}
