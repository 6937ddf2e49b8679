/** Not a secret: it opens only a server on loopback that holds sample data. */
export const POSTGRES_LOGIN = { user: "sandbox", password: "sandbox-database-password" };
