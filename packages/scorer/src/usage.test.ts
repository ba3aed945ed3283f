import { expect, test } from "vitest";
import { addTokens, noTokens, tokensSchema } from "./metrics.js";
import { costOf, priceAt } from "./usage.js";

const tiers = [
  { over: 128_000, input: 9, output: 90 },
  { over: 32_000, input: 2, output: 20 },
];
const price = { input: 1, output: 10, tiers };
const counts = (input, output) => ({ input, cached: 0, cache_write: 0, output });
const plain = (input, output) => ({ ...noTokens(), input, output });
const long = (size, input) => ({ ...plain(input, 1000), over: { [size]: counts(input, 1000) } });
const charged = (dollars) => ({ ...plain(5000, 100), charged: { ...counts(5000, 100), dollars } });

test("a tier begins one token over its size", () => {
  const inputs = [32_000, 32_001, 128_000, 128_001].map((size) => priceAt(price, size).input);
  expect(inputs).toEqual([1, 2, 2, 9]);
});

test("a sum of replies costs what the replies cost one by one, also once stored", () => {
  const replies = [
    plain(30_000, 1000),
    long(32_000, 32_500),
    long(40_000, 40_500),
    long(200_000, 200_500),
    long(40_000, 40_001),
    charged(0.5),
    charged(0),
  ];
  const each = [0.04, 0.085, 0.101, 1.8945, 0.100002, 0.5, 0];
  expect(replies.map((reply) => costOf(reply, price))).toEqual(
    each.map((cost) => expect.closeTo(cost, 9)),
  );
  const stored = tokensSchema.parse(JSON.parse(JSON.stringify(replies.reduce(addTokens))));
  expect(costOf(stored, price)).toBeCloseTo(
    each.reduce((a, b) => a + b),
    9,
  );
});

test("a reported charge needs no price, but a reply without one does", () => {
  expect(costOf(addTokens(charged(0.5), charged(0.25)), undefined)).toBe(0.75);
  expect(costOf(addTokens(charged(0.5), plain(1, 1)), undefined)).toBeNull();
});
