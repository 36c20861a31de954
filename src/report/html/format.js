// Figures and dtypes as people read them.
import { element } from "./dom.js";

/** @import { Shape, Size } from "./model.js" */

const UNITS = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
const GROUPED = new Intl.NumberFormat("en-US");
const COMPACT = new Intl.NumberFormat("en-US", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 3,
});

// Floats are cool colours and integers warm ones. Each takes white text, and stands out on either background.
const DTYPE_COLORS = new Map([
  ["float32", "#3f72cf"],
  ["float16", "#12897f"],
  ["bfloat16", "#7d5fd0"],
  ["float64", "#31508f"],
  ["float8e4m3fn", "#3a8a45"],
  ["float8e4m3fnuz", "#2c6e4f"],
  ["float8e5m2", "#1783a8"],
  ["float8e5m2fnuz", "#286a80"],
  ["float8e8m0", "#5661a8"],
  ["float6e2m3", "#4d7f6b"],
  ["float6e3m2", "#55752f"],
  ["float4e2m1", "#66822a"],
  ["complex64", "#9a58b5"],
  ["complex128", "#74428c"],
  ["int8", "#c7601c"],
  ["uint8", "#a8790a"],
  ["int4", "#cf4a5c"],
  ["uint4", "#c04c94"],
  ["int2", "#a3323f"],
  ["uint2", "#93376e"],
  ["int16", "#b5533c"],
  ["uint16", "#85701e"],
  ["int32", "#a8665f"],
  ["uint32", "#7d6240"],
  ["int64", "#94704f"],
  ["uint64", "#775048"],
  ["bool", "#62788a"],
  ["string", "#7c6f8a"],
]);

/** @param {Size} count */
export function countText(count) {
  return count === null ? "unknown" : GROUPED.format(count);
}

/**
 * Such as "8.03 billion".
 * @param {Size} count
 */
export function roundedText(count) {
  return count !== null && count >= 1e6 ? COMPACT.format(count) : countText(count);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${countText(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Size} bytes */
export function bytesText(bytes) {
  if (bytes === null) return "unknown";
  if (bytes < 1024) return `${bytes} B`;
  let amount = bytes / 1024;
  let unit = 0;
  for (; amount >= 1023.95 && unit < UNITS.length - 1; unit++) amount /= 1024;
  return `${amount.toFixed(1)} ${UNITS[unit]}`;
}

/**
 * @param {Size} bytes a sum
 * @param {number} unsized how many of its terms are unknown
 */
export function boundText(bytes, unsized) {
  if (!unsized) return bytesText(bytes);
  return bytes ? `≥ ${bytesText(bytes)}` : "unknown";
}

/**
 * @param {Size} part
 * @param {Size} whole
 */
export function shareText(part, whole) {
  return part === null || !whole ? "" : `${((part / whole) * 100).toFixed(1)}%`;
}

/** @param {Shape} shape */
export function shapeText(shape) {
  if (shape === null) return "?";
  return shape.length ? shape.map((dim) => dim ?? "?").join(" × ") : "scalar";
}

/** @param {string} dtype */
export function dtypeColor(dtype) {
  return DTYPE_COLORS.get(dtype) ?? "#737373";
}

/** @param {string} dtype */
export function dtypeLabel(dtype) {
  const swatch = element("span", "swatch");
  swatch.style.background = dtypeColor(dtype);
  return element("span", "", [swatch, dtype]);
}

/**
 * @param {Size} part
 * @param {Size} whole
 * @param {string} color
 */
export function meter(part, whole, color = "") {
  if (!part || !whole) return "";
  const bar = element("span");
  bar.style.width = `${(part / whole) * 100}%`;
  bar.style.background = color;
  return bar;
}
