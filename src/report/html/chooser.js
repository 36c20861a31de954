// The list of models. The chosen one is named in the address, so that Reload, Back and a copied link keep it.
import { fitSizeText } from "./deployment.js";
import { breakable, card, element } from "./dom.js";
import { boundText, bytesText, countText, counted, roundedText } from "./format.js";
import { Listing } from "./listing.js";
import { diskBytes, goalText, isReadable, sumOf } from "./model.js";

/** @import { ListedColumn } from "./listing.js" */
/** @import { Entry, Model, Size } from "./model.js" */

const MODEL_ROWS = 10;

/**
 * The one that the address names, else the first that could be read.
 * @param {Entry[]} entries at least one
 */
export function chosenEntry(entries) {
  const path = new URLSearchParams(location.hash.slice(1)).get("model");
  return entries.find((entry) => entry.path === path) ?? entries.find(isReadable) ?? entries[0];
}

/**
 * @param {string} title
 * @param {(model: Model) => Size} sizeOf
 * @param {(model: Model) => string} textOf
 * @returns {ListedColumn<Entry>}
 */
function figureColumn(title, sizeOf, textOf) {
  return {
    title,
    style: "number",
    key: (entry) => (isReadable(entry) ? (sizeOf(entry) ?? -1) : -2),
    cell: (entry) => (isReadable(entry) ? textOf(entry) : ""),
  };
}

/**
 * @param {string} title
 * @param {(model: Model) => Size} sizeOf
 * @param {(size: Size) => string} format
 * @returns {ListedColumn<Entry>}
 */
function summedColumn(title, sizeOf, format = bytesText) {
  return {
    ...figureColumn(title, sizeOf, (model) => format(sizeOf(model))),
    total: (entries) => format(sumOf(entries.filter(isReadable).map(sizeOf))),
  };
}

/** @param {Model[]} models */
function figureColumns(models) {
  const goal = models[0]?.projected;
  const memory = figureColumn(
    "Estimated memory",
    (model) => model.memory?.total_bytes ?? null,
    (model) => (model.memory ? bytesText(model.memory.total_bytes) : ""),
  );
  const fit = figureColumn(
    "Largest fit",
    (model) => model.fit?.size ?? null,
    (model) => (model.fit ? fitSizeText(model.fit) : ""),
  );
  return [
    summedColumn("Parameters", (model) => model.parameters.count, roundedText),
    summedColumn("On disk", diskBytes),
    summedColumn("Weights", (model) => model.weights.bytes),
    ...(goal ? [summedColumn(`As ${goalText(goal)}`, (model) => model.projected?.bytes ?? null)] : []),
    figureColumn(
      "Peak activations",
      ({ activations }) => activations.peak_bytes,
      ({ activations }) => boundText(activations.peak_bytes, activations.unsized),
    ),
    ...(models.some((model) => model.memory) ? [memory] : []),
    ...(models.some((model) => model.fit) ? [fit] : []),
  ];
}

/** @param {Entry[]} entries */
function entriesSummary(entries) {
  const unreadable = entries.length - entries.filter(isReadable).length;
  const caveat = unreadable ? `, ${countText(unreadable)} unreadable and not in the total` : "";
  return counted(entries.length, "model") + caveat;
}

export class Chooser {
  /** @param {Entry[]} entries */
  constructor(entries) {
    /** @type {Map<Entry, HTMLAnchorElement>} */
    this.links = new Map();
    this.listing = new Listing(entries, {
      columns: [
        {
          title: "Model",
          style: "name",
          key: (entry) => entry.path,
          cell: (entry) => this.nameCell(entry),
          total: () => "total",
        },
        ...figureColumns(entries.filter(isReadable)),
      ],
      pageRows: MODEL_ROWS,
      prompt: "Filter the models",
      searchText: (entry) => (isReadable(entry) ? entry.path : `${entry.path} unreadable ${entry.error}`),
      summary: entriesSummary,
    });
    const { search, table: rows, foot } = this.listing;
    this.card = card("chooser", "Models", [rows, foot], [search]);
  }

  /** @param {Entry} entry */
  link(entry) {
    const link = this.links.get(entry) ?? element("a", "", breakable(entry.path));
    link.href = `#${new URLSearchParams({ model: entry.path })}`;
    this.links.set(entry, link);
    return link;
  }

  /** @param {Entry} entry */
  nameCell(entry) {
    const problem = isReadable(entry) ? [] : [element("p", "error", [`unreadable: ${entry.error}`])];
    return element("div", "", [this.link(entry), ...problem]);
  }

  /** @param {Entry} entry */
  mark(entry) {
    for (const link of this.links.values()) link.removeAttribute("aria-current");
    this.link(entry).setAttribute("aria-current", "page");
    this.listing.reveal(entry);
  }
}
