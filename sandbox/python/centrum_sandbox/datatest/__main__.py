"""Usage: python -m centrum_sandbox.datatest PLATFORM.json CASES_FOLDER [RELATION ...]"""

import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from centrum_sandbox.datatest.cases import Case, read_cases
from centrum_sandbox.datatest.compare import Comparison, sql_values
from centrum_sandbox.datatest.services import Services
from centrum_sandbox.datatest.trial import Trial
from centrum_sandbox.datatest.values import CaseError, Row
from centrum_sandbox.engine.contract import EngineError
from centrum_sandbox.local.platform import LocalPlatform, table_name

CASES_AT_ONCE = 3


def problems_of(case: Case, platform: LocalPlatform, services: Services, folder: Path) -> list[str]:
    given = {name for batch in case.batches for name in batch}
    spark_url = os.environ["CENTRUM_SPARK_URL"]
    trial = Trial(platform, given, [case.relation], spark_url, folder, services)
    for batch in case.batches:
        trial.add(batch)
        if errors := trial.update().errors:
            return [] if case.fails and any(case.fails in error for error in errors) else errors
    if case.expect is None:
        return [f"the update succeeded; expected it to fail with {case.fails!r}"]
    return _differences(case, case.expect, trial)


def _differences(case: Case, expected: list[Row], trial: Trial) -> list[str]:
    compared = list(dict.fromkeys(key for row in expected for key in row))
    actual = trial.rows(case.relation, compared, case.where)
    expressions = list(dict.fromkeys(sql_values(expected)))
    selected = [f"({it.expression}) AS c{position}" for position, it in enumerate(expressions)]
    values = trial.query(f"SELECT {', '.join(selected)}")[0].values() if selected else []
    table = trial.engine.tables.existing(table_name(trial.platform.relations[case.relation]))
    schema = trial.schema(table.columns)
    return Comparison(schema, dict(zip(expressions, values, strict=True))).report(expected, actual)


def _passes(case: Case, platform: LocalPlatform, services: Services) -> bool:
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        try:
            problems = problems_of(case, platform, services, Path(folder))
        except (CaseError, EngineError) as error:
            problems = [str(error)]
    seconds = time.monotonic() - started
    lines = [f"{'FAIL' if problems else 'ok  '} {case.relation}: {case.title} ({seconds:.0f} s)"]
    lines += [f"       {line}" for line in ([case.place, *problems] if problems else [])]
    print("\n".join(lines), flush=True)
    return not problems


def find_cases(platform: LocalPlatform, folder: Path, chosen: list[str]) -> list[Case]:
    queried = [name for name, relation in platform.relations.items() if relation["flows"]]
    for file in folder.glob("*.yaml"):
        if file.stem not in queried:
            raise CaseError(f"{file}: no relation with a query is named {file.stem}")
    if unknown := [name for name in chosen if name not in queried]:
        raise CaseError(f"No relation with a query is named {', '.join(unknown)}")
    files = [folder / f"{name}.yaml" for name in chosen or queried]
    if missing := [str(file) for file in files if not file.exists()]:
        raise CaseError("Every relation needs cases. Missing:\n  " + "\n  ".join(missing))
    return [case for file in files for case in read_cases(file)]


def main() -> None:
    platform_file, folder, *chosen = sys.argv[1:]
    platform = LocalPlatform.read(Path(platform_file))
    try:
        cases = find_cases(platform, Path(os.path.relpath(folder)), chosen)
    except CaseError as error:
        sys.exit(str(error))
    with Services() as services, ThreadPoolExecutor(CASES_AT_ONCE) as pool:
        passed = sum(pool.map(lambda case: _passes(case, platform, services), cases))
    print(f"data: {passed} passed, {len(cases) - passed} failed")
    sys.exit(passed < len(cases))


if __name__ == "__main__":
    main()
