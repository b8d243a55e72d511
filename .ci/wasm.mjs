// Checks each export of examples/wasm.rs. A panic in the module is a trap, which fails this script.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const { exports: wasm } = (await WebAssembly.instantiate(readFileSync(process.argv[2]))).instance;

// Gives the result of `call` on `input`, and what it leaves in place of that.
function run(call, input, ...parameters) {
  const bytes = Buffer.from(input);
  const address = wasm.text(bytes.length);
  const text = () => Buffer.from(wasm.memory.buffer, address, bytes.length);
  text().set(bytes);
  return [call(...parameters), Buffer.from(text())];
}

const puzzle = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const solution = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
const blank = ".".repeat(81);
const numbers = (line) => Buffer.from([...line].map((cell) => Number(cell) || 0));

// One grid takes the single kernel, and a hundred the batch kernel.
for (const copies of [1, 100]) {
  const lines = (line) => `${line}\n`.repeat(copies) + `${blank}\nno grid`;
  assert.deepEqual(run(wasm.solve, lines(puzzle)), [copies, Buffer.from(lines(solution))]);
}
assert.deepEqual(run(wasm.fill, numbers(puzzle)), [1, numbers(solution)]);
assert.deepEqual(run(wasm.fill, numbers(blank)), [0, numbers(blank)]);
assert.equal(run(wasm.count, puzzle, 5000)[0], 1);
assert.equal(run(wasm.count, blank, 0)[0], -1);
assert.equal(run(wasm.count, `.${puzzle.slice(1, 80)}.`, 5000)[0], 292);
