import { activationsCard } from "./activations.js";
import { button, byId, element, note, table } from "./dom.js";
import { boundText, bytesText, counted } from "./format.js";
import { diskBytes, goalText, readModels } from "./model.js";
import { diskCard, dtypesCard, headlineFigures, interfaceCard, peakCard, projectionCard } from "./summary.js";
import { treemapCard } from "./treemap.js";
import { WeightTable } from "./weights.js";

/** @import { Model } from "./model.js" */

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
function showModel(model) {
  document.title = `Size of ${model.path}`;
  byId("title").textContent = model.path;
  byId("facts").textContent = [
    `IR ${model.ir_version}`,
    model.opset !== null && `opset ${model.opset}`,
    counted(model.nodes, "node"),
    counted(model.weights.tensors, "weight"),
    model.producer && `written by ${model.producer}`,
  ]
    .filter(Boolean)
    .join(" · ");
  const weights = new WeightTable(model);
  byId("report").replaceChildren(
    ...model.warnings.map((warning) => element("p", "warning", [`Warning: ${warning}.`])),
    headlineFigures(model),
    treemapCard(model, (members, label) => weights.restrict(members, label)),
    activationsCard(model),
    element("div", "pair", [dtypesCard(model), diskCard(model)]),
    ...(model.projected ? [projectionCard(model, model.projected)] : []),
    element("div", "pair", [interfaceCard(model), peakCard(model)]),
    weights.card,
  );
}

/** @param {Model[]} models */
function showChoice(models) {
  const links = models.map((model, chosen) =>
    button(model.path, "link", () => {
      links.forEach((link, index) => (link.disabled = index === chosen));
      showModel(model);
    }),
  );
  links[0].disabled = true;
  const { projected: goal } = models[0];
  const titles = ["On disk", "Weights", ...(goal ? [`As ${goalText(goal)}`] : []), "Peak activations"];
  const rows = models.map((model, index) => [
    links[index],
    bytesText(diskBytes(model)),
    bytesText(model.weights.bytes),
    ...(model.projected ? [bytesText(model.projected.bytes)] : []),
    boundText(model.activations.peak_bytes, model.activations.unsized),
  ]);
  byId("models").append(
    table(
      [
        { title: counted(models.length, "model"), style: "name" },
        ...titles.map((title) => ({ title, style: /** @type {const} */ ("number") })),
      ],
      rows,
    ),
  );
  byId("models").hidden = false;
}

function start() {
  followTheme();
  const models = readModels();
  if (models.length > 1) showChoice(models);
  if (models.length > 0) showModel(models[0]);
  else byId("report").append(note("No model could be read."));
}

start();
