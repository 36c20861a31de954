// @ts-check
// Does ONNX Runtime's JavaScript package load a model, with the optimiser off? See protocol.py.
//
//     node onnxruntime_js_worker.cjs wasm|cpu|webgpu NODE_MODULES
//
// wasm is onnxruntime-web, and the others are onnxruntime-node. webgpu adds "placed", the nodes as [operator, name] by
// provider, and "no_kernel", the names of those for which the GPU has none. Only the verbose log tells either.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const readline = require("node:readline");

/** @typedef {{placed: Record<string, [string, string][]>, no_kernel: string[]}} Placement */
/** @typedef {{error: string, spoiled?: boolean} & Partial<Placement>} Answer */

const [provider, modules] = process.argv.slice(2);
const isWasm = provider === "wasm";
const isGpu = provider === "webgpu";
const entry = require.resolve(isWasm ? "onnxruntime-web" : "onnxruntime-node", { paths: [path.resolve(modules)] });
const ort = require(entry);
ort.env.logLevel = isGpu ? "verbose" : "fatal";
if (isWasm) ort.env.wasm.numThreads = 1;

/** @type {unknown} One WebGPU session stays open, or the device is set up again for each model. */
let kept;

/**
 * The wasm build has no file system, so it is handed the files beside the model that the model names.
 * @param {string} model
 * @returns {{path: string, data: Buffer}[]}
 */
function externalData(model) {
  const folder = path.dirname(model);
  const locations = [...fs.readFileSync(model, "latin1").matchAll(/\n\x08location\x12([\x01-\x7f])(?=([^]{1,127}))/g)];
  const names = new Set(locations.map(([, length, rest]) => rest.slice(0, length.charCodeAt(0))));
  return [...names]
    .filter((name) => !name.includes("..") && fs.statSync(path.join(folder, name), { throwIfNoEntry: false })?.isFile())
    .map((name) => ({ path: name, data: fs.readFileSync(path.join(folder, name)) }));
}

/**
 * @param {string} log
 * @returns {Placement}
 */
function placementIn(log) {
  /** @type {Placement['placed']} */
  const placed = {};
  /** @type {[string, string][]} */
  let nodes = [];
  for (const [, text] of log.matchAll(/VerifyEachNodeIsAssignedToAnEp\] (.*?)(?:\x1b\[m)?$/gm)) {
    const heading = text.match(/placed on \[(\w+)\]/);
    const node = text.match(/^ {2}(\S+) \((.*)\)$/);
    if (heading)
      nodes = placed[heading[1]] ??= []; // It stays empty if one provider took every node.
    else if (node) nodes.push([node[1], node[2]]);
  }
  const lacking = log.matchAll(/kernel not found in registries for Op type: \S+ node name: (.*?)(?:\x1b\[m)?$/gm);
  return { placed, no_kernel: [...new Set([...lacking].map(([, name]) => name))] };
}

/**
 * @param {string} model
 * @returns {Promise<Answer>}
 */
async function load(model) {
  /** @type {Answer} */
  const answer = { error: "" };
  fs.ftruncateSync(2);
  try {
    const session = await ort.InferenceSession.create(isWasm ? fs.readFileSync(model) : model, {
      executionProviders: [provider],
      graphOptimizationLevel: "disabled",
      intraOpNumThreads: 1,
      logSeverityLevel: isGpu ? 0 : 4,
      ...(isWasm && { externalData: externalData(model) }),
    });
    if (isGpu && !kept) kept = session;
    else await session.release();
  } catch (error) {
    answer.error =
      String(error instanceof Error ? error.message : error)
        .replace(/\s+/g, " ")
        .trim() || "no message";
    if (error instanceof WebAssembly.RuntimeError) answer.spoiled = true; // A trap leaves the module's heap unsound.
  }
  return isGpu ? { ...answer, ...placementIn(fs.readFileSync("/proc/self/fd/2", "utf8")) } : answer;
}

/** @returns {Promise<void>} */
async function main() {
  console.log = console.info = console.error; // Standard output carries answers only.
  const identity = { version: ort.env.versions.common, build: `${entry} ${fs.statSync(entry).mtimeMs}` };
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    process.stdout.write(JSON.stringify(request.path ? await load(request.path) : identity) + "\n");
  }
}

main();
