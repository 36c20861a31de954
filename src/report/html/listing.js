// A table that sorts and filters. It holds one page of rows at a time, so that its speed does not depend on their number.
import { button, element, note } from "./dom.js";
import { countText } from "./format.js";
import { table, tableRow } from "./table.js";

/** @import { Content } from "./dom.js" */
/** @import { Column } from "./table.js" */

/**
 * @template Item
 * @typedef {Column & {key: (item: Item) => string | number, cell: (item: Item) => Content,
 *   total?: (items: Item[]) => string}} ListedColumn
 */

/**
 * @template Item
 * @typedef {object} ListingOptions
 * @property {ListedColumn<Item>[]} columns
 * @property {number} pageRows
 * @property {string} prompt of the filter
 * @property {(item: Item) => string} searchText what the filter looks in
 * @property {(items: Item[]) => string} summary of those that pass the filter
 * @property {string} [sortedBy] the title of a column; without it, the items start in their own order
 */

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

/**
 * Exporters part the same path with dots in one name and slashes in another.
 * @param {string} text
 */
function searchable(text) {
  return text.toLowerCase().replaceAll("/", ".");
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {ListedColumn<Item>} column
 * @param {boolean} descending
 */
function sorted(items, column, descending) {
  const sign = descending ? -1 : 1;
  return items
    .map((item) => {
      const key = column.key(item);
      return { item, key: typeof key === "number" ? key : naturalKey(key) };
    })
    .sort(({ key: a }, { key: b }) => sign * (Number(a > b) - Number(a < b)))
    .map(({ item }) => item);
}

/** @template Item */
export class Listing {
  /**
   * @param {Item[]} items
   * @param {ListingOptions<Item>} options
   */
  constructor(items, options) {
    this.options = options;
    this.sortedBy = options.columns.findIndex((column) => column.title === options.sortedBy);
    this.descending = true;
    this.items = items;
    this.matches = items;
    this.first = 0;
    /** @type {Map<Item, string>} */
    this.searchTexts = new Map();

    this.search = Object.assign(element("input"), { type: "search", placeholder: options.prompt });
    this.search.setAttribute("aria-label", options.prompt);
    this.search.addEventListener("input", () => this.filter());
    const headers = options.columns.map(({ title }, index) => button(title, "link", () => this.sortBy(index)));
    this.table = table(options.columns, [], headers);
    this.status = note("");
    this.status.setAttribute("role", "status");
    this.previous = button("Previous", "", () => this.showFrom(this.first - options.pageRows));
    this.next = button("Next", "", () => this.showFrom(this.first + options.pageRows));
    this.pager = element("div", "controls pager", [this.previous, this.next]);
    this.foot = element("div", "bar-row", [this.status, this.pager]);
    this.show(items);
  }

  /** @param {Item[]} items in place of the present ones */
  show(items) {
    const column = this.options.columns[this.sortedBy];
    this.items = column ? sorted(items, column, this.descending) : items;
    this.table.querySelectorAll("th").forEach((header, index) => {
      if (index === this.sortedBy) header.setAttribute("aria-sort", this.descending ? "descending" : "ascending");
      else header.removeAttribute("aria-sort");
    });
    this.filter();
  }

  /** @param {number} index of a column */
  sortBy(index) {
    const { style } = this.options.columns[index];
    this.descending = index === this.sortedBy ? !this.descending : style === "number" || style === "size";
    this.sortedBy = index;
    this.show(this.items);
  }

  /** @param {Item} item */
  searchText(item) {
    const text = this.searchTexts.get(item) ?? searchable(this.options.searchText(item));
    this.searchTexts.set(item, text);
    return text;
  }

  filter() {
    const { columns } = this.options;
    const words = searchable(this.search.value).split(" ").filter(Boolean);
    this.matches = this.items.filter((item) => words.every((word) => this.searchText(item).includes(word)));
    if (columns.some((column) => column.total)) {
      const totals = columns.map((column) => column.total?.(this.matches) ?? "");
      this.table.querySelector("table")?.createTFoot().replaceChildren(tableRow(columns, totals));
    }
    this.showFrom(0);
  }

  /**
   * Turns to the item's page, unless the filter leaves it out.
   * @param {Item} item
   */
  reveal(item) {
    const index = this.matches.indexOf(item);
    const first = index - (index % this.options.pageRows);
    if (index >= 0 && first !== this.first) this.showFrom(first);
  }

  /** @param {number} first */
  showFrom(first) {
    const { columns, pageRows, summary } = this.options;
    this.first = first;
    const page = this.matches.slice(first, first + pageRows);
    const rows = page.map((item) =>
      tableRow(
        columns,
        columns.map((column) => column.cell(item)),
      ),
    );
    this.table.querySelector("tbody")?.replaceChildren(...rows);
    this.previous.setAttribute("aria-disabled", String(first === 0));
    this.next.setAttribute("aria-disabled", String(first + pageRows >= this.matches.length));
    this.pager.hidden = this.matches.length <= pageRows;
    const range = this.pager.hidden ? "" : `${countText(first + 1)}–${countText(first + page.length)} of `;
    this.status.textContent = range + summary(this.matches);
  }
}
