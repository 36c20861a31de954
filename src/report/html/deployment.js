// What a deployment takes: memory on a target, the largest size that fits, and what could be smaller.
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
    { label: "activations", bytes: (activations ?? 0) - (cache ?? 0) },
    { label: "scratch", bytes: memory.scratch_bytes },
  ]
    .filter(({ bytes }) => bytes !== 0)
    .map(({ label, bytes }) => [label, bytesText(bytes), shareText(bytes, total), meter(bytes, total)]);
  const loading = memory.scratch_bytes
    ? "The peak is while the model loads and copies weights; the scratch includes what that takes beyond a run. "
    : "";
  const peak = memory.node === null ? loading : `The peak is at ${memory.node} (${memory.op}). `;
  const trust =
    memory.trusted_shape === null
      ? ""
      : `The shape of ${memory.trusted_shape} cannot be computed, so its declaration is taken on trust. `;
  return card("memory", title, [
    table([{ title: "Part" }, ...SHARE_COLUMNS], rows),
    note(`${peak}${trust}This is an estimate. It leaves out ${memory.leaves_out}.`),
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

/** @param {Model} model */
export function duplicatesCard({ duplicates }) {
  const title = "Weights stored twice";
  if (!duplicates) return card("duplicates", title, [note("Not looked for. --values reads the weights to find them.")]);
  const { tensors, bytes, unread, largest } = duplicates;
  if (!tensors) return card("duplicates", title, [note(unread ? "None of those that could be read." : "None.")]);
  const list = table(
    [
      { title: "Copy", style: "name" },
      { title: "Is" },
      { title: "Original", style: "text" },
      { title: "Size", style: "size" },
    ],
    largest.map((copy) => [
      copy.name,
      copy.transposed ? "the transpose of" : "equal to",
      copy.duplicate_of,
      bytesText(copy.bytes),
    ]),
  );
  const listed = largest.length && largest.length < tensors ? " The largest:" : "";
  return card("duplicates", title, [
    note(`Storing each once would save ${bytesText(bytes)}, in ${counted(tensors, "weight")}.${listed}`),
    ...(largest.length ? [list] : []),
  ]);
}
