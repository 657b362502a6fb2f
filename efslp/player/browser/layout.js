// Which panels a run gets, and where they stand.

import { drawSurface, drawTruthTable } from "./answers.js";
import { drawConfusion } from "./confusion.js";
import { drawAccuracy, drawErrors, drawRates } from "./curves.js";
import { figure } from "./pen.js";
import { drawPlate, readingOf } from "./plate.js";
import { drawDiagram, drawMatrix, drawPictures } from "./weights.js";

// Columns of panels. Each column has its share of the width, and each panel of the height.
export function layOut(scene, lane, race) {
  const drawWeights = { pictures: drawPictures, diagram: drawDiagram, matrix: drawMatrix }[
    lane.view
  ];
  const weights = { title: "Weights", note: () => lane.weightsNote, draw: drawWeights };
  const surface = scene.plane && {
    title: "Decision surface",
    note: () => (scene.plane.memberships && !race ? "with each axis's membership functions" : ""),
    draw: drawSurface,
  };
  const table = scene.table && { title: "Outputs", draw: drawTruthTable };
  const plate = scene.plate && {
    title: "Plate",
    note: (frame) => `reads ${readingOf(scene, frame)}`,
    draw: drawPlate,
  };
  const confusion = {
    title: race ? "Confusion" : "Confusion matrix",
    note: () => {
      const some =
        scene.allClasses > scene.classes.length && `first ${scene.classes.length} classes`;
      return [scene.heldOut && "held out", some].filter(Boolean).join(", ");
    },
    draw: drawConfusion,
  };
  const errors = lane.charts.map(({ title, target, measure, criterion }, index) => ({
    title: race ? title.replace(/(?<=ctivation) error/, "") : title,
    note: (frame) => {
      const { judged } = frame.errors[index];
      const mark = criterion === null ? "" : judged <= criterion ? " ✓" : " ✗";
      return `${race ? "" : `${target}: ${measure} `}${figure(judged, 2)}${mark}`;
    },
    draw: (pen, view) => drawErrors(pen, view, index),
  }));
  const accuracy = { title: "Accuracy", draw: drawAccuracy };
  const rates = lane.ratesChange && {
    title: "Rates",
    note: (frame) =>
      `η ${figure(frame.rate, 2)}${frame.momentum ? `, α ${figure(frame.momentum, 2)}` : ""}`,
    draw: drawRates,
  };
  const big = (panel, share = 2) => ({ ...panel, share });

  const isTall = innerHeight > 720; // A projector's page has no height for all of a race's panels.
  if (race && (surface || table))
    return [
      [1.2, [surface || table]],
      [1.15, [big(weights, lane.view === "diagram" ? 1.7 : 1), rates || (isTall && confusion)]],
      [0.95, errors],
    ];
  if (race)
    return [
      [1.5, [big(weights), (isTall || !plate) && confusion]],
      [1.1, plate ? [plate] : [accuracy, rates]],
      [0.9, errors],
    ];
  if (plate)
    return [
      [1.3, [weights]],
      [1.15, [plate]],
      [0.85, [big(confusion), accuracy]],
      [1, [...errors, rates]],
    ];
  if (surface && table)
    return [
      [1.1, [big(weights), table]],
      [1, [big(surface), confusion]],
      [1, [...errors, rates]],
    ];
  if (surface)
    return [
      [1.5, [surface]],
      [0.9, [big(weights, 1.4), confusion]],
      [1, [...errors, rates || accuracy]],
    ];
  if (table)
    return [
      [1.3, [weights]],
      [1, [big(table, 2.4), confusion]],
      [1, [...errors, rates]],
    ];
  return [
    [1.6, [weights]],
    [1, [big(confusion), accuracy]],
    [1, [...errors, rates]],
  ];
}
