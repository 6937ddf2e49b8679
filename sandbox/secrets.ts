import { putSecret } from "../src/workspace/secrets";
import { BACKEND_LOGIN } from "./identities";
import { databaseSecrets } from "./postgres/databases";
import type { Session } from "./session";

/** Stores the config's secrets that a service of the sandbox has a value for, and lists them. */
export async function storeSecrets(session: Session): Promise<string[]> {
  const values = Object.entries({
    webhook_base_url: session.sandbox.urls.backend,
    webhook_api_key_id: BACKEND_LOGIN.keyId,
    webhook_secret: BACKEND_LOGIN.secret,
  }).filter(([key]) => session.environment.config.secret_keys.includes(key));
  values.push(
    ...Object.entries(databaseSecrets(session.sandbox.urls.postgres, session.environment)),
  );
  for (const [key, value] of values) {
    await putSecret(session.client(), session.names.secretScope, key, value);
  }
  return values.map(([key]) => key);
}
