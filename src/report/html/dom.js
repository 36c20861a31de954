// Building elements. A string always becomes a text node, so a name from a model cannot become markup.

/** @typedef {Node | string} Content */
/** @typedef {{title: Content, style?: "name" | "short" | "number" | "meter"}} Column */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Content[]} children
 */
export function element(tag, className = "", children = []) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) made.append(child);
  return made;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} text */
export function note(text) {
  return element("p", "muted", [text]);
}

/**
 * @param {string} label
 * @param {string} className
 * @param {() => void} action
 */
export function button(label, className, action) {
  const made = element("button", className, [label]);
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {string} label
 * @param {string[]} choices
 * @param {() => void} action
 */
export function dropdown(label, choices, action) {
  const made = element(
    "select",
    "",
    choices.map((choice) => new Option(choice)),
  );
  made.setAttribute("aria-label", label);
  made.addEventListener("change", action);
  return made;
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Content[]} children
 * @param {Content[]} controls shown beside the title
 */
export function card(id, title, children, controls = []) {
  const head = element("div", "bar-row", [element("h2", "", [title]), element("div", "controls", controls)]);
  const made = element("section", "card", [head, ...children]);
  made.id = id;
  return made;
}

/**
 * @param {Column[]} columns
 * @param {Content[]} cells
 */
export function tableRow(columns, cells) {
  return element(
    "tr",
    "",
    cells.map((content, index) => {
      const style = columns[index].style;
      const cell = element("td", style, [style === "name" ? element("bdi", "", [content]) : content]);
      if (style === "name" || style === "short") cell.title = cell.textContent ?? "";
      return cell;
    }),
  );
}

/**
 * @param {Column[]} columns
 * @param {Content[][]} rows
 */
export function table(columns, rows) {
  const head = element(
    "tr",
    "",
    columns.map((column) => element("th", column.style, [column.title])),
  );
  const body = element(
    "tbody",
    "",
    rows.map((cells) => tableRow(columns, cells)),
  );
  return element("div", "scroll", [element("table", "", [element("thead", "", [head]), body])]);
}

/** @param {string} name of a colour in the style sheet */
export function themeColor(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/**
 * A canvas that is painted again, in CSS pixels, whenever its size or the theme changes.
 * @param {string} className
 * @param {string} description
 * @param {(context: CanvasRenderingContext2D, width: number, height: number) => void} paint
 */
export function painting(className, description, paint) {
  const canvas = element("canvas", className);
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", description);
  const repaint = () => {
    const context = canvas.getContext("2d");
    if (!context || !canvas.clientWidth) return;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = `12px ${getComputedStyle(canvas).fontFamily}`;
    context.textBaseline = "middle";
    paint(context, canvas.clientWidth, canvas.clientHeight);
  };
  new ResizeObserver(repaint).observe(canvas);
  canvas.addEventListener("themechange", repaint);
  return { canvas, repaint };
}
