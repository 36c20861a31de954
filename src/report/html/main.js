import { activationsCard } from "./activations.js";
import { Chooser, chosenEntry } from "./chooser.js";
import { duplicatesCard, fitNotice, memoryCard, quantizedCard } from "./deployment.js";
import { byId, element, note } from "./dom.js";
import { headlineFigures } from "./figures.js";
import { counted } from "./format.js";
import { isReadable, readEntries } from "./model.js";
import { diskCard, dtypesCard, projectionCard } from "./summary.js";
import { interfaceCard, peakCard } from "./tensors.js";
import { hideTooltip } from "./tooltip.js";
import { treemapCard } from "./treemap.js";
import { WeightTable } from "./weights.js";

/** @import { Entry, Model } from "./model.js" */

/** @param {boolean} dark */
function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  for (const canvas of document.querySelectorAll("canvas")) canvas.dispatchEvent(new Event("themechange"));
}

function followTheme() {
  const preference = matchMedia("(prefers-color-scheme: dark)");
  setTheme(preference.matches);
  preference.addEventListener("change", () => setTheme(preference.matches));
  byId("theme").addEventListener("click", () => setTheme(document.documentElement.dataset.theme !== "dark"));
}

/** @param {Model} model */
function modelFacts(model) {
  return [
    `IR ${model.ir_version}`,
    model.opset !== null && `opset ${model.opset}`,
    counted(model.nodes, "node"),
    counted(model.weights.tensors, "weight"),
    model.producer && `written by ${model.producer}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Model} model */
function modelCards(model) {
  const treemap = treemapCard(model, (members, group) => weights.restrict(members, group));
  const weights = new WeightTable(model, treemap.showAll);
  return [
    ...model.warnings.map((warning) => element("p", "warning", [`Warning: ${warning}.`])),
    ...(model.fit ? [fitNotice(model.fit)] : []),
    headlineFigures(model),
    ...(model.memory ? [memoryCard(model.memory)] : []),
    treemap.card,
    activationsCard(model),
    peakCard(model),
    element("div", "pair", [dtypesCard(model), diskCard(model)]),
    ...(model.quantized.heavy_nodes ? [quantizedCard(model)] : []),
    ...(model.weights.tensors > 1 ? [duplicatesCard(model)] : []),
    ...(model.projected ? [projectionCard(model, model.projected)] : []),
    interfaceCard(model),
    weights.card,
  ];
}

/** @param {Entry} entry */
function showEntry(entry) {
  hideTooltip();
  document.title = `Size of ${entry.path}`;
  byId("title").textContent = entry.path;
  byId("facts").textContent = isReadable(entry) ? modelFacts(entry) : "";
  byId("report").replaceChildren(
    ...(isReadable(entry) ? modelCards(entry) : [element("p", "warning", [`Cannot be read: ${entry.error}`])]),
  );
}

/** @param {Entry[]} entries */
function offerChoice(entries) {
  const chooser = new Chooser(entries);
  const showChosen = () => {
    const entry = chosenEntry(entries);
    chooser.mark(entry);
    showEntry(entry);
  };
  byId("models").append(chooser.card);
  byId("models").hidden = false;
  showChosen();
  addEventListener("hashchange", () => {
    showChosen();
    byId("heading").scrollIntoView({ block: "nearest" });
  });
}

function start() {
  followTheme();
  const entries = readEntries();
  if (entries.length > 1) offerChoice(entries);
  else if (entries.length === 1) showEntry(entries[0]);
  else byId("report").append(note("No model was found."));
}

start();
