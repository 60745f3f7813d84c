// Hot code that is compiled and thrown away again, workers, WebAssembly's traps, children and signals.
const { execFileSync } = require("child_process");
const { createHash } = require("crypto");
const { Worker, isMainThread, parentPort, workerData } = require("worker_threads");
const zlib = require("zlib");

function digest(seed) {
  const rows = Array.from({ length: 30000 }, (_, i) => ({ key: (i * seed) % 10007, text: `row ${i}` }));
  rows.sort((a, b) => a.key - b.key || a.text.length - b.text.length);
  const text = JSON.stringify(rows).replace(/row (\d+)5/g, "$1");
  return createHash("sha256").update(zlib.gunzipSync(zlib.gzipSync(text))).digest("hex");
}

function changesTypes() {
  const add = (a, b) => a + b;
  let length = 0;
  for (const value of [1, 0.5, "x", 2n]) for (let i = 0; i < 200000; i++) length += String(add(value, value)).length;
  return length;
}

// (func (export "f") (param i32) (result i32) local.get 0 i32.load), with one page of memory.
function traps() {
  const bytes = Buffer.from("0061736d0100000001060160017f017f030201000503010001070501016600000a0901070020002802000b", "hex");
  const { f } = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
  let count = 0;
  for (let i = 0; i < 200; i++) try { f(i * 1000); } catch { count++; }
  return count;
}

if (isMainThread) {
  console.log(changesTypes(), traps(), execFileSync("echo", ["child"], { encoding: "utf8" }));
  const results = [3, 5, 7].map((seed) => new Promise((done) => new Worker(__filename, { workerData: seed }).on("message", done)));
  results.push(new Promise((done) => process.on("SIGUSR2", done)));
  process.kill(process.pid, "SIGUSR2");
  Promise.all(results).then(console.log);
} else {
  parentPort.postMessage(digest(workerData));
}
