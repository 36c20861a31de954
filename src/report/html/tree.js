// Weights grouped into a hierarchy.

/** @import { Weight } from "./model.js" */

/**
 * @typedef {object} Branch
 * @property {string} label
 * @property {number} bytes
 * @property {Branch[]} children largest first
 * @property {Branch | null} parent
 * @property {Weight | null} weight if it is a leaf
 */

const MAX_DEPTH = 12;

/**
 * The parts between dots and slashes. A number stays with the word before it, as in "layers.0".
 * @param {string} name
 */
function nameParts(name) {
  return name.match(/[^./]+(?:[./]\d+(?=[./]))?/g) ?? [name];
}

/**
 * Exporters give folded weights names such as "onnx::MatMul_687"; the node that uses one still has the module's path.
 * @param {Weight} weight
 */
function namePath(weight) {
  const own = nameParts(weight.name);
  const borrowed = own.length === 1 && weight.node ? nameParts(weight.node).slice(0, -1) : [];
  const parts = borrowed.concat(own);
  return parts.length > MAX_DEPTH ? [...parts.slice(0, MAX_DEPTH), parts.slice(MAX_DEPTH).join(".")] : parts;
}

/** @type {Map<string, (weight: Weight) => string[]>} */
export const GROUPINGS = new Map([
  ["by name", namePath],
  ["by operator", (weight) => [weight.op ?? "unused", weight.name]],
  ["by dtype", (weight) => [weight.dtype, weight.name]],
]);

/**
 * @param {Branch | null} parent
 * @param {string} label
 * @param {Weight | null} weight
 */
function sprout(parent, label, weight) {
  /** @type {Branch} */
  const branch = { label, bytes: weight?.bytes ?? 0, children: [], parent, weight };
  parent?.children.push(branch);
  return branch;
}

/**
 * Adds up the sizes, sorts, and merges each group that has only one member with it.
 * @param {Branch} branch
 * @returns {Branch} what stands in its place
 */
function settle(branch) {
  branch.children = branch.children.map(settle).sort((a, b) => b.bytes - a.bytes);
  for (const child of branch.children) branch.bytes += child.bytes;
  if (branch.children.length !== 1 || !branch.parent) return branch;
  const [only] = branch.children;
  const label = only.label === only.weight?.name ? branch.label : `${branch.label}.${only.label}`;
  return Object.assign(only, { label, parent: branch.parent });
}

/**
 * @param {Weight[]} weights
 * @param {(weight: Weight) => string[]} pathOf
 */
export function buildTree(weights, pathOf) {
  const root = sprout(null, "all weights", null);
  /** @type {Map<Branch, Map<string, Branch>>} */
  const groups = new Map();
  for (const weight of weights) {
    const path = pathOf(weight);
    let branch = root;
    for (const label of path.slice(0, -1)) {
      const known = groups.get(branch) ?? new Map();
      groups.set(branch, known);
      if (!known.has(label)) known.set(label, sprout(branch, label, null));
      branch = known.get(label);
    }
    sprout(branch, path[path.length - 1], weight);
  }
  return settle(root);
}

/**
 * @param {Branch} branch
 * @returns {Weight[]}
 */
export function weightsUnder(branch) {
  return branch.weight ? [branch.weight] : branch.children.flatMap(weightsUnder);
}

/**
 * @param {Branch} branch
 * @returns {Branch[]} from the root down to it
 */
export function lineage(branch) {
  return branch.parent ? [...lineage(branch.parent), branch] : [branch];
}

/**
 * Such as "layers.0.mlp"; "" for the root.
 * @param {Branch} branch
 */
export function groupName(branch) {
  return lineage(branch)
    .slice(1)
    .map((step) => step.label || '""')
    .join(".");
}
