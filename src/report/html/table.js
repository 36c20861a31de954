// Tables. On a narrow screen one of many columns is stacked: a row's name and size, and its other cells below them.
import { breakable, element } from "./dom.js";

/** @import { Content } from "./dom.js" */
/** @typedef {{title: string, style?: "name" | "text" | "number" | "size" | "meter"}} Column */

const UNSTACKED_COLUMNS = 3;

/** @type {Column[]} */
export const SHARE_COLUMNS = [
  { title: "Size", style: "size" },
  { title: "Share", style: "number" },
  { title: "", style: "meter" },
];

/**
 * @param {Column[]} columns
 * @param {Content[]} cells
 */
export function tableRow(columns, cells) {
  return element(
    "tr",
    "",
    cells.map((content, index) => {
      const { title, style } = columns[index];
      const isName = style === "name" && typeof content === "string";
      const cell = element("td", style, [isName ? element("bdi", "", breakable(content)) : content]);
      if (style === "number" && content) cell.dataset.label = title;
      return cell;
    }),
  );
}

/**
 * @param {Column[]} columns
 * @param {Content[][]} rows
 * @param {Content[]} headers
 */
export function table(columns, rows, headers = columns.map((column) => column.title)) {
  const head = element(
    "tr",
    "",
    columns.map((column, index) => element("th", column.style, [headers[index]])),
  );
  const body = element(
    "tbody",
    "",
    rows.map((cells) => tableRow(columns, cells)),
  );
  const stacks = columns.filter((column) => column.style !== "meter").length > UNSTACKED_COLUMNS;
  return element("div", "scroll", [element("table", stacks ? "stacks" : "", [element("thead", "", [head]), body])]);
}
