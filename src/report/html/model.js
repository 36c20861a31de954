// The data that page.c writes: a model's entry of `size --format json`, and what only this page needs.

/** @typedef {number | null} Size null if it is unknown or overflows */
/** @typedef {(number | string | null)[] | null} Shape */
/** @typedef {{tensors: number, elements: Size, bytes: Size}} Tally */
/** @typedef {Tally & {by_dtype: Record<string, Tally>}} Totals */
/** @typedef {{name: string, type: string, shape: Shape, bytes: Size}} Tensor */
/** @typedef {{tensors: number, bytes: Size, unsized: number}} Subtotal */
/** @typedef {Subtotal & {kv_cache: Subtotal, values: Tensor[]}} Side */
/** @typedef {{index: number, node: string, op: string, bytes: Size}} ChartPoint */

/**
 * @typedef {object} Weight or the indices of a sparse one, which have a dtype of their own
 * @property {string} name
 * @property {string} dtype
 * @property {Shape} shape
 * @property {Size} elements
 * @property {Size} bytes
 * @property {string} [graph] unless it is the main graph
 * @property {string} [node] that uses it
 * @property {string} [op]
 * @property {Size} [projected]
 * @property {{dtype: string, elements: Size, bytes: Size}} [indices] if it is sparse
 * @property {Weight} [owner] the weight whose indices these are
 */

/**
 * @typedef {Totals & {dtype: string, block: Size, ops: string[], converted: Tally, scales: Tally, zero_points: Tally,
 *   left_alone: Record<string, Tally>}} Projection
 */

/**
 * @typedef {{target: string, weight_bytes: Size, activation_bytes: Size, kv_cache_bytes: Size, scratch_bytes: Size,
 *   total_bytes: Size, node: string | null, op: string | null, unknown: string | null, leaves_out: string,
 *   trusted_shape: string | null}} Memory
 * @typedef {{budget_bytes: number, dims: string[], size: Size, unknown: string | null, next_cannot_run: boolean}} Fit
 * @typedef {{node: string, op: string, tensor: string, type: string, bytes: Size}} HeavyNode
 * @typedef {{name: string, bytes: Size, duplicate_of: string, transposed: boolean}} Copy
 */

/**
 * @typedef {object} Model
 * @property {string} path
 * @property {string} producer
 * @property {number} ir_version
 * @property {Size} opset
 * @property {number} nodes of the main graph
 * @property {number} file_bytes
 * @property {Record<string, number>} file_parts
 * @property {Size} external_bytes
 * @property {{files: number, used_bytes: Size, shared_bytes: Size, unused_bytes: Size}} external
 * @property {Totals} weights
 * @property {Weight[]} all_weights
 * @property {Side} inputs
 * @property {Side} outputs
 * @property {{dim: string | null, input: string, axis: Size}[]} unbound
 * @property {{peak_bytes: Size, unsized: number, node: string | null, op: string | null, largest: Tensor[]}} activations
 * @property {ChartPoint[]} chart in the order in which the nodes run
 * @property {{count: Size, bits_each: number | null}} parameters
 * @property {{nodes: number, heavy_nodes: number, largest_unquantized: HeavyNode[]}} quantized
 * @property {{tensors: number, bytes: Size, unread: number, largest: Copy[]}} [duplicates]
 * @property {Memory} [memory]
 * @property {Fit} [fit]
 * @property {Projection} [projected]
 * @property {Record<string, string>} labels words for the keys of `file_parts` and `left_alone`
 * @property {string[]} warnings
 */

/** @typedef {Model | {path: string, error: string}} Entry */

const INVISIBLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** @param {string} character */
function spelled(character) {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/**
 * Spells out the characters that would hide or reorder the text around them. A reviver would be several times slower.
 * @param {any} data
 */
function makeVisible(data) {
  for (const key of Object.keys(data)) {
    if (typeof data[key] === "string") data[key] = data[key].replace(INVISIBLE, spelled);
    else if (data[key] instanceof Object) makeVisible(data[key]);
  }
  return data;
}

/**
 * @param {Entry} entry
 * @returns {entry is Model}
 */
export function isReadable(entry) {
  return !("error" in entry);
}

/**
 * @param {Weight} weight
 * @returns {Weight[]}
 */
function withIndices(weight) {
  const { indices } = weight;
  if (!indices) return [weight];
  return [weight, { ...weight, ...indices, name: `${weight.name} (indices)`, projected: indices.bytes, owner: weight }];
}

export function readEntries() {
  return Array.from(document.querySelectorAll('script[type="application/json"]'), (block) => {
    /** @type {Entry} */
    const entry = makeVisible(JSON.parse(block.textContent ?? ""));
    if (isReadable(entry)) entry.all_weights = entry.all_weights.flatMap(withIndices);
    return entry;
  });
}

/**
 * A sparse weight and its indices are one.
 * @param {Weight[]} weights
 */
export function countWeights(weights) {
  return new Set(weights.map((weight) => weight.owner ?? weight)).size;
}

/**
 * @param {Size[]} sizes
 * @returns {Size}
 */
export function sumOf(sizes) {
  return sizes.reduce((sum, size) => (sum === null || size === null ? null : sum + size), 0);
}

/** @param {Model} model */
export function diskBytes(model) {
  return sumOf([model.file_bytes, model.external_bytes]);
}

/** @param {Projection} projection */
export function goalText(projection) {
  return projection.block ? `${projection.dtype}:${projection.block}` : projection.dtype;
}
