// The table of all weights. It holds one page of rows at a time, so that its speed does not depend on their number.
import { button, card, dropdown, element, note, table, tableRow } from "./dom.js";
import { bytesText, countText, counted, dtypeLabel, shapeText, shareText } from "./format.js";
import { goalText } from "./model.js";

/** @import { Column, Content } from "./dom.js" */
/** @import { Model, Weight } from "./model.js" */
/** @typedef {Column & {title: string, key: (weight: Weight) => string | number, cell: (weight: Weight) => Content}} WeightColumn */

const PAGE_ROWS = 25;

/** @type {Map<string, string>} */
const naturalKeys = new Map();

/**
 * Text in which "layer.9" comes before "layer.10" by plain comparison; a collator takes several times as long.
 * @param {string} text
 */
function naturalKey(text) {
  const lengthFirst = (/** @type {string} */ digits) => `0${String.fromCharCode(digits.length)}${digits}`;
  const key = naturalKeys.get(text) ?? text.toLowerCase().replace(/\d+/g, lengthFirst);
  naturalKeys.set(text, key);
  return key;
}

/** @param {Model} model */
function weightColumns({ weights, projected }) {
  /** @type {WeightColumn[]} */
  const columns = [
    { title: "Name", style: "name", key: (weight) => weight.name, cell: (weight) => weight.name },
    { title: "Used by", style: "short", key: (weight) => weight.op ?? "", cell: (weight) => weight.op ?? "" },
    { title: "Dtype", key: (weight) => weight.dtype, cell: (weight) => dtypeLabel(weight.dtype) },
    {
      title: "Shape",
      style: "short",
      key: (weight) => shapeText(weight.shape),
      cell: (weight) => shapeText(weight.shape),
    },
    {
      title: "Elements",
      style: "number",
      key: (weight) => weight.elements ?? -1,
      cell: (weight) => countText(weight.elements),
    },
    { title: "Size", style: "number", key: (weight) => weight.bytes ?? -1, cell: (weight) => bytesText(weight.bytes) },
    {
      title: "Share",
      style: "number",
      key: (weight) => weight.bytes ?? -1,
      cell: (weight) => shareText(weight.bytes, weights.bytes),
    },
  ];
  if (projected) {
    columns.push({
      title: `As ${goalText(projected)}`,
      style: "number",
      key: (weight) => weight.projected ?? -1,
      cell: (weight) => bytesText(weight.projected ?? null),
    });
  }
  return columns;
}

/**
 * @param {Weight[]} weights
 * @param {WeightColumn} column
 * @param {boolean} descending
 */
function sorted(weights, column, descending) {
  const sign = descending ? -1 : 1;
  return weights
    .map((weight) => {
      const key = column.key(weight);
      return { weight, key: typeof key === "number" ? key : naturalKey(key) };
    })
    .sort(({ key: a }, { key: b }) => sign * (Number(a > b) - Number(a < b)))
    .map(({ weight }) => weight);
}

export class WeightTable {
  /** @param {Model} model */
  constructor(model) {
    this.columns = weightColumns(model);
    this.sortedBy = this.columns.findIndex((column) => column.title === "Size");
    this.descending = true;
    this.scope = "";
    this.weights = model.all_weights;
    this.matches = this.weights;
    this.first = 0;

    this.search = Object.assign(element("input"), { type: "search", placeholder: "Filter by name, node or operator" });
    this.search.setAttribute("aria-label", this.search.placeholder);
    this.search.addEventListener("input", () => this.filter());
    const dtypes = new Set(this.weights.map((weight) => weight.dtype));
    this.dtype = dropdown("Dtype", ["all dtypes", ...dtypes], () => this.filter());
    this.table = table(
      this.columns.map(({ title, style }, index) => ({
        style,
        title: button(title, "link", () => this.sortBy(index)),
      })),
      [],
    );
    this.status = note("");
    this.status.setAttribute("role", "status");
    this.previous = button("Previous", "", () => this.showFrom(this.first - PAGE_ROWS));
    this.next = button("Next", "", () => this.showFrom(this.first + PAGE_ROWS));
    const foot = element("div", "bar-row", [this.status, element("div", "controls", [this.previous, this.next])]);
    this.card = card("weights", "All weights", [this.table, foot], [this.search, this.dtype]);
    this.sort();
  }

  /**
   * @param {Weight[]} weights
   * @param {string} label of their group, or "" for all
   */
  restrict(weights, label) {
    this.weights = weights;
    this.scope = label;
    this.sort();
  }

  /** @param {number} index of a column */
  sortBy(index) {
    this.descending = index === this.sortedBy ? !this.descending : this.columns[index].style === "number";
    this.sortedBy = index;
    this.sort();
  }

  sort() {
    this.weights = sorted(this.weights, this.columns[this.sortedBy], this.descending);
    this.table.querySelectorAll("th").forEach((header, index) => {
      if (index === this.sortedBy) header.setAttribute("aria-sort", this.descending ? "descending" : "ascending");
      else header.removeAttribute("aria-sort");
    });
    this.filter();
  }

  filter() {
    const words = this.search.value.toLowerCase().split(" ").filter(Boolean);
    const dtype = this.dtype.selectedIndex > 0 ? this.dtype.value : null;
    this.matches = this.weights.filter((weight) => {
      const text = [weight.name, weight.node, weight.op, weight.graph].join(" ").toLowerCase();
      return (dtype === null || weight.dtype === dtype) && words.every((word) => text.includes(word));
    });
    this.showFrom(0);
  }

  /** @param {number} first */
  showFrom(first) {
    this.first = first;
    const page = this.matches.slice(first, first + PAGE_ROWS);
    const rows = page.map((weight) =>
      tableRow(
        this.columns,
        this.columns.map((column) => column.cell(weight)),
      ),
    );
    this.table.querySelector("tbody")?.replaceChildren(...rows);
    this.previous.disabled = first === 0;
    this.next.disabled = first + PAGE_ROWS >= this.matches.length;
    const bytes = this.matches.some((weight) => weight.bytes === null)
      ? null
      : this.matches.reduce((sum, weight) => sum + (weight.bytes ?? 0), 0);
    const range =
      this.matches.length > PAGE_ROWS ? `${countText(first + 1)}–${countText(first + page.length)} of ` : "";
    const scope = this.scope && ` in ${this.scope}`;
    this.status.textContent = `${range}${counted(this.matches.length, "weight")}${scope}, ${bytesText(bytes)}`;
  }
}
