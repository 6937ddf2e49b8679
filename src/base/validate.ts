import { z } from "zod";
import type { Problem } from "./problems";
import { suggest } from "./suggest";
import type { Path, YamlSource } from "./yaml";

type Issue = z.core.$ZodIssue;
type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Checks YAML against a schema, and reports the place and the value of each mistake. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  source: YamlSource,
  problems: Problem[],
): z.output<Schema> | undefined {
  const value = structuredClone(source.value);
  let result = schema.safeParse(value);
  if (result.success) return result.data;

  // Where the schema wants text, `account_id: 123456789012` and `flag: true` are read as text.
  for (const issue of result.error.issues.flatMap(narrow)) {
    const received = valueAt(value, issue.path);
    const wantsText = issue.code === "invalid_type" && issue.expected === "string";
    const key = issue.path.at(-1);
    if (wantsText && key !== undefined && ["number", "boolean"].includes(typeof received)) {
      const parent = valueAt(value, issue.path.slice(0, -1)) as Record<PropertyKey, unknown>;
      parent[key] = source.locate(issue.path).typed ?? String(received);
    }
  }
  result = schema.safeParse(value);
  if (result.success) return result.data;

  const described = jsonSchemaOf(schema);
  for (const issue of result.error.issues.flatMap(narrow)) {
    if (issue.code === "unrecognized_keys") {
      const valid = nodesAt(described, issue.path).flatMap((it) =>
        Object.keys(it.properties ?? {}),
      );
      for (const key of issue.keys) {
        const received = show(valueAt(value, [...issue.path, key]));
        const message = `unknown key (set to ${received})${suggest(key, valid)}`;
        problems.push(problemAt(source, [...issue.path, key], message));
      }
    } else {
      const message = explain(issue, valueAt(value, issue.path)) + exampleAt(described, issue.path);
      problems.push(problemAt(source, issue.path, message));
    }
  }
  return undefined;
}

export function problemAt(source: YamlSource, path: Path, message: string): Problem {
  const { file, line } = source.locate(path);
  // In a file that is one list, such as the allowances, the line already says which entry is meant.
  const keys = typeof path[0] === "number" ? path.slice(1) : path;
  return { file, line, message: keys.length > 0 ? `${keys.join(".")}: ${message}` : message };
}

/** Returns the JSON Schema of what a user writes, before defaults are filled in. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  return z.toJSONSchema(schema, { io: "input", target: "draft-7", unrepresentable: "any" });
}

/** If the value's shape matches exactly one branch of a union, reports only that branch's issues. */
function narrow(issue: Issue): Issue[] {
  if (issue.code !== "invalid_union") return [issue];
  const wrongShape = ({ code, path }: Issue): boolean =>
    path.length === 0 && (code === "invalid_type" || code === "invalid_value");
  const [chosen, ...others] = issue.errors.filter((branch) => !branch.some(wrongShape));
  if (chosen === undefined || others.length > 0) return [issue];
  return chosen.flatMap((inner) => narrow({ ...inner, path: [...issue.path, ...inner.path] }));
}

function explain(issue: Issue, received: unknown): string {
  if (issue.code === "invalid_key") return `not a valid name: ${issue.issues[0]?.message}`;
  if (received === undefined) return issue.code === "custom" ? issue.message : "is required";
  const expected = expectation(issue);
  const wanted = expected.length > 0 ? `expected ${expected.join(" or ")}` : issue.message;
  return `${wanted.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())}; got ${show(received)}`;
}

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "keys and values",
  record: "keys and values",
};

function expectation(issue: Issue): string[] {
  if (issue.code === "invalid_type") return [TYPE_NAMES[issue.expected] ?? issue.expected];
  if (issue.code === "invalid_value") return issue.values.map(show);
  if (issue.code === "invalid_union") return [...new Set(issue.errors.flat().flatMap(expectation))];
  return [];
}

function show(value: unknown): string {
  if (value === null) return "nothing";
  const text = typeof value === "number" ? String(value) : JSON.stringify(value);
  return text.length > 80 ? `${text.slice(0, 77)}...` : text;
}

function valueAt(value: unknown, path: Path): unknown {
  return path.reduce((at, key) => (at as Record<PropertyKey, unknown> | undefined)?.[key], value);
}

/** Returns the parts of a JSON Schema that describe the value at a path, unions' branches included. */
function nodesAt(schema: unknown, path: Path): JsonSchema[] {
  if (typeof schema !== "object" || schema === null) return [];
  const node = schema as JsonSchema;
  const { anyOf, oneOf, properties = {}, additionalProperties, items } = node;
  const inBranches = (anyOf ?? oneOf ?? []).flatMap((branch) => nodesAt(branch, path));
  const [key, ...rest] = path;
  if (key === undefined) return [node, ...inBranches];
  return [
    ...inBranches,
    ...nodesAt(properties[String(key)] ?? items ?? additionalProperties, rest),
  ];
}

function exampleAt(schema: JsonSchema, path: Path): string {
  const [example] = nodesAt(schema, path).flatMap(({ examples = [] }) => examples);
  return example === undefined ? "" : `. For example: ${JSON.stringify(example)}`;
}
