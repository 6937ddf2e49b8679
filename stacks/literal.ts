/** Text that Terraform and CDKTF both leave as it is, whatever it holds. */
export function literal(text: string): string {
  return (
    text
      .replace(/([$%])\{/g, "$1$1{")
      // CDKTF finds its own markers before Terraform reads the escapes.
      .replaceAll("{TfToken[", '{${""}TfToken[')
  );
}

/** `literal` for every key and text of a JSON value. */
export function literals<T>(value: T): T {
  if (typeof value === "string") return literal(value) as T;
  if (Array.isArray(value)) return value.map(literals) as T;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, it]) => [literal(key), literals(it)]),
  ) as T;
}
