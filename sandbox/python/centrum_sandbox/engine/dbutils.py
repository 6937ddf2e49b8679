from types import SimpleNamespace

from centrum_sandbox.engine.contract import Access


class Secrets:
    def __init__(self, access: Access) -> None:
        self._access = access

    def get(self, scope: str, key: str) -> str:
        return self._access.secret(scope, key)

    def list(self, scope: str) -> list[SimpleNamespace]:
        return [SimpleNamespace(key=key) for key in self._access.secret_keys(scope)]


class Dbutils:
    def __init__(self, access: Access) -> None:
        self.secrets = Secrets(access)

    def __reduce__(self) -> str:
        raise TypeError("dbutils cannot be used inside a UDF; read the secret outside it")
