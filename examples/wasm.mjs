// Calls the module that wasm.rs builds. In a browser, load it with
// WebAssembly.instantiateStreaming(fetch("wasm.wasm")) instead.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const wasm = instance.exports;

// Takes grids, one a line, and gives them back solved. Many grids in one call are solved faster.
function solve(lines) {
  const bytes = new TextEncoder().encode(lines);
  const address = wasm.text(bytes.length);
  // A call may grow the memory, which ends every view of it, so each use takes a new view.
  const text = () => new Uint8Array(wasm.memory.buffer, address, bytes.length);
  text().set(bytes);
  wasm.solve();
  return new TextDecoder().decode(text());
}

console.log(solve("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."));
