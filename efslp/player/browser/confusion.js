// The confusion matrix and, once a cell is clicked, the patterns in that cell.

import { DEPTH } from "./answers.js";
import { clamp, tile, whole } from "./pen.js";
import { rowOf } from "./replay.js";
import { productOf } from "./weights.js";

const describeCell = ({ scene, frame }, [truth, answer]) =>
  `${whole(frame.confusion[truth][answer])} of class ${scene.classes[truth]} ` +
  `answered ${scene.classes[answer]}`;

export function drawConfusion(pen, view) {
  (view.cell ? drawCell : drawCounts)(pen, view);
}

function drawCounts(pen, view) {
  const { scene, frame } = view;
  const counts = frame.confusion;
  const n = counts.length;
  const gutter = 20 + pen.roomFor(scene.classes, 0.28);
  const cell = Math.max(1, Math.min((pen.width - gutter) / n, (pen.height - 32) / n, 64));
  const [left, top] = [(pen.width - cell * n + gutter) / 2, (pen.height - 32 - cell * n) / 2 + 2];
  // Right answers are blue and wrong ones orange; the root keeps a lone mistake visible.
  const shades = counts.flatMap((row, truth) => {
    const total = Math.max(
      1,
      row.reduce((a, b) => a + b),
    );
    return row.map((count, answer) => (truth === answer ? 1 : -1) * Math.sqrt(count / total));
  });
  const box = [left, top, cell * n, cell * n];
  const cellAt = (across, down) => [Math.floor(down * n), Math.floor(across * n)];
  pen.heatmap(shades, n, n, DEPTH, box);
  pen.spot(box, (...place) => `${describeCell(view, cellAt(...place))}\nClick to see them`, {
    click: (...place) => view.openCell(cellAt(...place)),
  });
  const size = clamp(cell * 0.6, 9, 14);
  const every = Math.ceil(10 / cell);
  counts.forEach((row, truth) => {
    const middle = (truth + 0.5) * cell;
    if (truth % every === 0) {
      pen.text(scene.classes[truth], left - 4, top + middle, {
        align: "right",
        size,
        room: gutter - 12,
      });
      pen.text(scene.classes[truth], left + middle, top + cell * n + 8, {
        size,
        room: cell * every,
      });
    }
    if (cell < 13) return;
    row.forEach((count, answer) => {
      const style = { size, colour: pen.theme.ink };
      if (count) pen.text(count, left + (answer + 0.5) * cell, top + middle, style);
    });
  });
  pen.text("answer", left + (cell * n) / 2, top + cell * n + 22);
  pen.context.save();
  pen.context.translate(left - gutter + 6, top + (cell * n) / 2);
  pen.context.rotate(-Math.PI / 2);
  pen.text("true class", 0, 0);
  pen.context.restore();
}

function drawCell(pen, view) {
  const { scene, frame, cell, openCell } = view;
  const { classes, labels, shape, memberships } = scene.patterns;
  const answers = frame.patterns.classes.values;
  const back = { click: () => openCell(null) };
  pen.spot([0, 0, pen.width, pen.height], () => "Click to go back to the matrix", back);
  pen.text(`‹ ${describeCell(view, cell)}`, 0, 9, { align: "left", bold: true, room: pen.width });

  const inCell = [...classes.keys()].filter(
    (i) => classes[i] === cell[0] && answers[i] === cell[1],
  );
  const [height, aspect] = [pen.height - 34, labels || shape[0] === 1 ? 0.25 : shape[0] / shape[1]];
  const least = aspect < 0.5 ? 64 : 24;
  const fit = Math.floor(pen.width / (least + 6)) * Math.floor(height / (least * aspect + 4));
  const shown = inCell.slice(0, fit);
  const { size, columns } = tile(
    Math.max(shown.length, Math.min(4, fit)),
    pen.width,
    height,
    aspect,
    0,
  );
  shown.forEach((pattern, i) => {
    const [x, y] = [(i % columns) * (size + 6), 20 + Math.floor(i / columns) * (size * aspect + 4)];
    if (labels) return pen.text(labels[pattern], x + size / 2, y + (size * aspect) / 2);
    const [values, box] = [rowOf(memberships, pattern), [x, y, size, size * aspect]];
    pen.heatmap(values, ...shape, 1, box);
    pen.spot(box, () => `Class ${scene.classes[cell[0]]}, answered ${scene.classes[cell[1]]}`, {
      ...back,
      illustrate: productOf(values, frame.patterns.somas?.values[pattern], view),
    });
  });
  if (shown.length < frame.confusion[cell[0]][cell[1]]) {
    pen.text(`${whole(shown.length)} of them shown`, 0, pen.height - 7, { align: "left" });
  }
}
