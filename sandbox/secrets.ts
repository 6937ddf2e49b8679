import { putSecret } from "../src/workspace/secrets";
import { BACKEND_LOGIN } from "./identities";
import type { Session } from "./session";

/** Stores those of the config's `secret_keys` that a stand-in has a value for, and lists them. */
export async function storeSecrets(session: Session): Promise<string[]> {
  const values = Object.entries({
    webhook_base_url: session.sandbox.urls.backend,
    webhook_api_key_id: BACKEND_LOGIN.keyId,
    webhook_secret: BACKEND_LOGIN.secret,
  }).filter(([key]) => session.environment.config.secret_keys.includes(key));
  for (const [key, value] of values) {
    await putSecret(session.client(), session.names.secretScope, key, value);
  }
  return values.map(([key]) => key);
}
