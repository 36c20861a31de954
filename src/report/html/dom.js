// Building elements. A string always becomes a text node, so a name from a model cannot become markup.

/** @typedef {Node | string} Content */

const LONGEST_BREAKABLE = 200;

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

/**
 * A name that wraps after its dots and slashes rather than within a word.
 * @param {string} name
 * @returns {Content[]}
 */
export function breakable(name) {
  if (name.length > LONGEST_BREAKABLE) return [name];
  return name.split(/(?<=[./])/).flatMap((part, index) => (index ? [element("wbr"), part] : [part]));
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
 * It is switched off with `aria-disabled`, since `disabled` would drop the keyboard's focus.
 * @param {string} label
 * @param {string} className
 * @param {() => void} action
 */
export function button(label, className, action) {
  const made = element("button", className, [label]);
  made.addEventListener("click", () => made.getAttribute("aria-disabled") !== "true" && action());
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
