import { textTable } from "../../base/text-table";
import { loadPlatform } from "../../compile/project";
import { dollars, estimateOf } from "../../derive/cost/estimate";
import type { CostItem } from "../../derive/cost/item";

const UNIT_PRICE = new Intl.NumberFormat("en-US", {
  style: "currency",
  currency: "USD",
  maximumFractionDigits: 10,
});

export function costText(root: string, env: string, format: "text" | "json"): string {
  const platform = loadPlatform(root, env, { columns: "ignore" });
  const estimate = estimateOf(platform);
  if (format === "json") return JSON.stringify(estimate, null, 2);

  const { items, monthly_usd, monthly_usd_max, unpriced } = estimate;
  const { aws, sandbox } = platform.environment.config;
  const sources = new Set(
    items.flatMap(({ price_source: it }) =>
      it && it !== "config" ? `  ${it.region}, ${it.date}: ${it.source}` : [],
    ),
  );
  return [
    ...textTable(
      [["Item", "Quantity", "Unit", "Unit price", "A month"], ...items.map(rowOf)],
      [false, true, false, true, true],
      true,
    ),
    "",
    "Assumptions:",
    ...items.map(({ name, assumption }) => `  ${name}. ${assumption}`),
    "",
    `${env} costs about ${dollars(monthly_usd, monthly_usd_max)} a month.`,
    ...(sandbox ? ["That is on AWS and Databricks. In the sandbox it costs nothing."] : []),
    ...(unpriced.length > 0
      ? [`The total leaves out what has no price: ${unpriced.join(", ")}.`]
      : []),
    `The usage is assumed. Set your own usage, and your prices for ${aws.region}, under \`cost\` in the config.`,
    ...(sources.size > 0 ? ["", "The list prices come from:", ...sources] : []),
  ].join("\n");
}

function rowOf(item: CostItem): string[] {
  const { name, quantity, quantity_max, unit, unit_price_usd, monthly_usd } = item;
  const range = [quantity, quantity_max ?? []].flat().map((it) => it?.toLocaleString("en-US"));
  return [
    name,
    quantity === null ? "unknown" : range.join(" to "),
    unit,
    unit_price_usd === null ? "none" : UNIT_PRICE.format(unit_price_usd),
    monthly_usd === null ? "no price" : dollars(monthly_usd, item.monthly_usd_max),
  ];
}
