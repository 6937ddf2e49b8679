import { fromTo } from "../../../src/review/quoting";

const [start, end] = ["a".repeat(200), "z".repeat(200)];

test.each([
  ["a  b", undefined, 'from "a b" to nothing'],
  ["a".repeat(90), "a".repeat(91), `from "${"a".repeat(90)}" to "${"a".repeat(91)}"`],
  [1, [2], 'from "1" to "[2]"'],
  [`${start}24`, `${start}1`, `from "...${"a".repeat(20)}24" to "...${"a".repeat(20)}1"`],
  [start, `${start}1`, `from "...${"a".repeat(20)}" to "...${"a".repeat(20)}1"`],
  [`1${end}`, `2${end}`, `from "1${"z".repeat(96)}..." to "2${"z".repeat(96)}..."`],
])("a change shows where its two values differ (%#)", (before, after, expected) => {
  expect(fromTo(before, after)).toBe(expected);
});
