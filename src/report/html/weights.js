// The table of all weights, or of those in the group that is open in the treemap.
import { button, card, dropdown, element } from "./dom.js";
import { bytesText, countText, counted, dtypeLabel, shapeText, shareText } from "./format.js";
import { Listing } from "./listing.js";
import { countWeights, goalText, sumOf } from "./model.js";
import { GROUPINGS } from "./tree.js";

/** @import { ListedColumn } from "./listing.js" */
/** @import { Model, Weight } from "./model.js" */

const WEIGHT_ROWS = 25;

/** @param {Model} model */
function weightColumns({ weights, projected }) {
  /** @type {ListedColumn<Weight>[]} */
  const columns = [
    { title: "Name", style: "name", key: (weight) => weight.name, cell: (weight) => weight.name },
    { title: "Used by", style: "text", key: (weight) => weight.op ?? "", cell: (weight) => weight.op ?? "" },
    { title: "Dtype", key: (weight) => weight.dtype, cell: (weight) => dtypeLabel(weight.dtype) },
    {
      title: "Shape",
      style: "text",
      key: (weight) => shapeText(weight.shape),
      cell: (weight) => shapeText(weight.shape),
    },
    {
      title: "Elements",
      style: "number",
      key: (weight) => weight.elements ?? -1,
      cell: (weight) => countText(weight.elements),
    },
    { title: "Size", style: "size", key: (weight) => weight.bytes ?? -1, cell: (weight) => bytesText(weight.bytes) },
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
 * Holds its place in each of the treemap's groupings, so that any caption there finds it.
 * @param {Weight} weight
 */
function weightSearchText(weight) {
  const paths = Array.from(GROUPINGS.values(), (pathOf) => pathOf(weight).join("."));
  return [weight.name, weight.node, weight.graph, ...paths].join(" ");
}

export class WeightTable {
  /**
   * @param {Model} model
   * @param {() => void} onShowAll asked to close the open group
   */
  constructor(model, onShowAll) {
    this.group = "";
    this.members = model.all_weights;
    this.listing = new Listing(this.members, {
      columns: weightColumns(model),
      sortedBy: "Size",
      pageRows: WEIGHT_ROWS,
      prompt: "Filter by name, group or node",
      searchText: weightSearchText,
      summary: (weights) => this.summary(weights),
    });
    const { search, table: rows, foot } = this.listing;
    const dtypes = new Set(this.members.map((weight) => weight.dtype));
    this.dtype = dropdown("Dtype", ["all dtypes", ...dtypes], () => this.refresh());
    this.groupName = element("strong");
    const showAll = button("Show all", "", () => {
      onShowAll();
      rows.querySelector("button")?.focus();
    });
    const words = element("p", "", ["Only the group that is open in the treemap: ", this.groupName]);
    this.notice = Object.assign(element("div", "bar-row notice", [words, showAll]), { hidden: true });
    this.card = card("weights", "All weights", [this.notice, rows, foot], [search, this.dtype]);
  }

  /** @param {Weight[]} weights */
  summary(weights) {
    const bytes = bytesText(sumOf(weights.map((weight) => weight.bytes)));
    return `${counted(countWeights(weights), "weight")}${this.group && ` in ${this.group}`}, ${bytes}`;
  }

  /**
   * @param {Weight[]} members
   * @param {string} group their group's name, or "" for all
   */
  restrict(members, group) {
    this.members = members;
    this.group = this.groupName.textContent = group;
    this.notice.hidden = !group;
    this.card.querySelector("h2")?.replaceChildren(group ? "Weights of one group" : "All weights");
    this.refresh();
  }

  refresh() {
    const { selectedIndex, value } = this.dtype;
    this.listing.show(selectedIndex > 0 ? this.members.filter((weight) => weight.dtype === value) : this.members);
  }
}
