// Loads a WebAssembly program and runs its `main`. A panic in it is a trap, which fails this script.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exit(instance.exports.main(0, 0));
