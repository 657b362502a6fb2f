// What the network answers: over the plane, and for each row of a truth table.

import { clamp, css, figure } from "./pen.js";

export const DEPTH = 2.1; // keeps the surface paler than the points on it

export function drawSurface(pen, { scene, frame, edit }) {
  const { theme } = pen;
  const { plane } = scene;
  const margin = plane.memberships ? 34 : 22;
  const size = Math.max(10, Math.min(pen.width - margin - 20, pen.height - margin - 31));
  const [left, top] = [
    (pen.width - size + margin - 8) / 2,
    12 + (pen.height - margin - 31 - size) / 2,
  ];
  const at = (x, y) => [left + x * size, top + (1 - y) * size];
  const {
    values,
    shape: [side],
  } = frame.surface;

  const box = [left, top, size, size];
  pen.heatmap(values, side, side, DEPTH, box, { smooth: true });
  drawBoundary(pen, values, side, box);
  pen.spot(
    box,
    (across, down) => {
      const lean = values[Math.round(down * (side - 1)) * side + Math.round(across * (side - 1))];
      const where = `${plane.axes[0]} ${across.toFixed(2)}, ${plane.axes[1]} ${(1 - down).toFixed(2)}`;
      return `${where}\nanswers ${scene.classes[+(lean > 0)]}, output ${((lean + 1) / 2).toFixed(2)}`;
    },
    { click: !scene.table && edit && ((across, down) => edit({ x: across, y: 1 - down })) },
  );

  const radius = clamp(size / 5 / Math.sqrt(plane.points.length), 2, 7);
  const point = (x, y, label, heldOut) => {
    const colour = pen.signed(label - 0.5);
    const [fill, edge] = heldOut ? [theme.paper, colour] : [colour, theme.paper];
    pen.mark(x, y, radius, fill, edge, { square: !label, weight: heldOut ? 1.5 : 1 });
  };
  for (const [x, y, label, heldOut] of plane.points) point(...at(x, y), label, heldOut);
  if (frame.pattern !== null && plane.points[frame.pattern]) {
    pen.mark(...at(...plane.points[frame.pattern]), radius + 4, "transparent", theme.ink, {
      weight: 2,
    });
  }

  plane.memberships?.forEach((curves, axis) => {
    const place = (along, m) =>
      axis ? [left - 19 + 16 * m, at(0, along)[1]] : [at(along, 0)[0], top + size + 19 - 16 * m];
    for (const curve of curves) {
      pen.line(
        curve.map((m, i) => place(i / (curve.length - 1), m)),
        theme.soft,
      );
    }
  });
  for (const [share, name] of [
    [0, "0"],
    [0.5, null],
    [1, "1"],
  ]) {
    const [x, y] = at(share, share);
    pen.text(name ?? plane.axes[0], x, top + size + margin - 5);
    pen.text(name ?? plane.axes[1], left - margin + 8, y, { align: "right" });
  }

  const key = scene.classes.map((name, label) => [name, label, false]);
  if (scene.heldOut) key.push(["held out", 1, true]);
  key.forEach(([name, label, heldOut], i) => {
    const x = pen.width / 2 + 66 * (i - key.length / 2) + 10;
    point(x, pen.height - 9, label, heldOut);
    pen.text(name, x + radius + 5, pen.height - 9, { align: "left", room: 52 });
  });
}

// The line where the answer changes, by marching squares.
function drawBoundary(pen, values, side, [left, top, size]) {
  const { context } = pen;
  const corners = [
    [0, 0],
    [0, 1],
    [1, 1],
    [1, 0],
    [0, 0],
  ];
  const pixel = (cell) => (cell * size) / (side - 1);
  context.beginPath();
  for (let row = 0; row < side - 1; row++) {
    for (let column = 0; column < side - 1; column++) {
      let crossings = 0;
      for (let edge = 0; edge < 4; edge++) {
        const [p, q] = [corners[edge], corners[edge + 1]];
        const a = values[(row + p[0]) * side + column + p[1]];
        const b = values[(row + q[0]) * side + column + q[1]];
        if (a > 0 === b > 0) continue;
        const t = a / (a - b);
        const x = left + pixel(column + p[1] + t * (q[1] - p[1]));
        const y = top + pixel(row + p[0] + t * (q[0] - p[0]));
        if (crossings++ % 2) context.lineTo(x, y);
        else context.moveTo(x, y);
      }
    }
  }
  Object.assign(context, { strokeStyle: pen.theme.ink, lineWidth: 1.2 });
  context.stroke();
}

// Each row's output as a dot that must reach its target.
export function drawTruthTable(pen, { scene, frame, edit }) {
  const { theme } = pen;
  const pitch = Math.min(34, (pen.height - 18) / scene.table.length);
  const top = (pen.height - 18 - pitch * scene.table.length) / 2 + 18;
  const size = clamp(pitch - 1, 8, 14);
  const [inputs, targets, left] = pen.width < 240 ? [15, 52, 79] : [24, 68, 98];
  const width = pen.width - left - 52;
  pen.text("input", inputs, top - 9);
  pen.text("target", targets, top - 9);
  for (const [share, name] of [
    [0, "0"],
    [0.5, "output"],
    [1, "1"],
  ]) {
    pen.text(name, left + share * width, top - 9);
  }
  scene.table.forEach(([bits, target], row) => {
    const [y, output] = [top + (row + 0.5) * pitch, frame.outputs[row]];
    const box = [0, y - pitch / 2, pen.width, pitch];
    const right = frame.patterns.classes.values[row] === target;
    if (row === frame.pattern) pen.box(...box, css(theme.zero));
    pen.text(bits, inputs, y, { size, colour: theme.ink, bold: row === frame.pattern });
    pen.text(target, targets, y, { size, colour: theme.ink, bold: true });
    pen.line(
      [
        [left, y],
        [left + width, y],
      ],
      theme.faint,
      2,
    );
    const colour = pen.signed(target - 0.5);
    pen.line(
      [
        [left + target * width, y],
        [left + output * width, y],
      ],
      pen.signed(target - 0.5, 0.5),
      3,
    );
    pen.box(left + target * width - 1, y - 0.3 * pitch, 2, 0.6 * pitch, theme.soft);
    pen.mark(left + output * width, y, clamp(pitch / 3, 2, 6), colour, theme.paper, {
      square: !target,
    });
    const style = { size: Math.min(size, 13), align: "right", bold: !right };
    pen.text(`${output.toFixed(2)} ${right ? "✓" : "✗"}`, pen.width - 2, y, style);
    const hint = edit ? "\nClick to flip the target" : "";
    pen.spot(
      box,
      () =>
        `Input ${bits}: target ${target}, output ${figure(output)}, error ${figure(target - output)}${hint}`,
      { click: edit && (() => edit({ row: bits })) },
    );
  });
}
