// Keeps a shop's accounts, for the benchmark of foldrun. The file "days" says how much work to do.
"use strict";

const ENTRIES = 120;

/** @typedef {{account: string, cents: number}} Entry */

/** @param {number} day @returns {string} */
function journal(day) {
  const rows = [];
  for (let i = 0; i < ENTRIES; i++) {
    rows.push(`shop-${(i * 31 + day) % 40},${(i * 7919 + day * 13) % 100000}`);
  }
  return rows.join("\n");
}

/** @param {string} text @returns {Entry[]} */
function parse(text) {
  return text.split("\n").map((row) => {
    const [account, cents] = row.split(",");
    return { account, cents: Number(cents) };
  });
}

/** @param {Entry[]} entries @returns {Map<string, number>} */
function balances(entries) {
  const sums = new Map();
  for (const { account, cents } of entries) sums.set(account, (sums.get(account) ?? 0) + cents);
  return sums;
}

/** @param {number} cents @returns {number} */
function withInterest(cents) {
  for (let day = 0; day < 365; day++) cents += Math.floor(cents / 9000);
  return cents;
}

/** @param {Map<string, number>} sums @returns {string} */
function statement(sums) {
  const rows = [...sums].map(([account, cents]) => ({ account, cents: withInterest(cents) }));
  return JSON.stringify(rows.sort((a, b) => b.cents - a.cents));
}

const days = Number(require("node:fs").readFileSync("days", "utf8"));
let written = 0;
for (let day = 0; day < days; day++) written += statement(balances(parse(journal(day)))).length;
console.log(written);
