// What a deployment takes: memory on a target, the largest size that fits, and how much of the model is quantized.
import { card, element, note } from "./dom.js";
import { bytesText, countText, counted, dtypeLabel, meter, shareText } from "./format.js";
import { SHARE_COLUMNS, table } from "./table.js";

/** @import { Fit, Memory, Model } from "./model.js" */

/** @param {Fit} fit */
export function fitSizeText({ size, unknown }) {
  return size === null && !unknown ? "none" : countText(size);
}

/** @param {Fit} fit */
export function fitNotice(fit) {
  const budget = bytesText(fit.budget_bytes);
  const binding = [...fit.dims, countText(fit.size)].join(" = ");
  const limit = fit.next_cannot_run ? " The model cannot run at the larger ones tried, whatever the memory." : "";
  let words = `The figures are for ${binding}, the largest size that fits in ${budget}.${limit}`;
  if (fit.unknown) words = `What fits in ${budget} is unknown: ${fit.unknown}.`;
  else if (fit.size === null)
    words = `No size fits in ${budget}. The figures are for the least size at which the model runs.`;
  return Object.assign(element("p", "notice", [words]), { id: "fit" });
}

/** @param {Memory} memory */
export function memoryCard(memory) {
  const title = `Estimated memory on ${memory.target}`;
  const { total_bytes: total, activation_bytes: activations, kv_cache_bytes: cache } = memory;
  if (memory.unknown) return card("memory", title, [note(`There is no estimate: ${memory.unknown}.`)]);
  const rows = [
    { label: "weights", bytes: memory.weight_bytes },
    { label: "KV cache", bytes: cache },
    { label: "activations", bytes: activations === null || cache === null ? null : activations - cache },
    { label: "scratch", bytes: memory.scratch_bytes },
  ]
    .filter(({ bytes }) => bytes !== 0)
    .map(({ label, bytes }) => [label, bytesText(bytes), shareText(bytes, total), meter(bytes, total)]);
  const loading = memory.scratch_bytes ? "The peak is while the model loads; the scratch is copies of weights. " : "";
  const peak = memory.node === null ? loading : `The peak is at ${memory.node} (${memory.op}). `;
  return card("memory", title, [
    table([{ title: "Part" }, ...SHARE_COLUMNS], rows),
    note(`${peak}This is an estimate. It leaves out ${memory.leaves_out}.`),
  ]);
}

/** @param {Model} model */
export function quantizedCard({ quantized }) {
  const { nodes, heavy_nodes: heavy, largest_unquantized: others } = quantized;
  const count = `${countText(nodes)} of ${counted(heavy, "heavy node")} (MatMul, Gemm, Conv and their kin)`;
  const list = table(
    [
      { title: "Node", style: "name" },
      { title: "Operator", style: "text" },
      { title: "Weight", style: "text" },
      { title: "Type" },
      { title: "Size", style: "size" },
    ],
    others.map(({ node, op, tensor, type, bytes }) => [node, op, tensor, dtypeLabel(type), bytesText(bytes)]),
  );
  return card("quantized", "Quantized nodes", [
    note(`Weights are quantized in ${count}.${others.length ? " The largest of the others:" : ""}`),
    ...(others.length ? [list] : []),
  ]);
}
