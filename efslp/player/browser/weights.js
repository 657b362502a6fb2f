// The weights: as pictures, as a diagram of a small network, or as a matrix.

import { clamp, figure, tile } from "./pen.js";
import { rowOf } from "./replay.js";

export function drawPictures(pen, { scene, lane, frame, limit }) {
  const [rows, columns] = lane.picture;
  const { weights, bias } = frame.layers[0];
  const somas = weights.shape[0];
  const count = somas + (scene.picture ? 1 : 0);
  const [room, caption, aspect] = [pen.height - 18, 16, rows / columns];
  const { size, columns: across } = tile(count, pen.width, room, aspect, caption);
  const pitch = [size + 6, size * aspect + caption + 4];
  const left = (pen.width - across * pitch[0]) / 2 + 3;
  const top = (room - Math.ceil(count / across) * pitch[1]) / 2 + caption;
  const place = (i, title, bold) => {
    const [x, y] = [left + (i % across) * pitch[0], top + Math.floor(i / across) * pitch[1]];
    pen.text(title, x + size / 2, y - 8, { bold, size: 13, room: size });
    return [x, y, size, size * aspect];
  };

  for (let soma = 0; soma < somas; soma++) {
    const values = rowOf(weights, soma);
    const name = lane.firstLayer[soma];
    pen.heatmap(values, rows, columns, limit, place(soma, name, true), {
      describe: (row, column) =>
        `Soma ${name}, row ${row + 1}, column ${column + 1}\n` +
        `weight ${figure(values[row * columns + column], 2)}, bias ${figure(bias.values[soma])}`,
    });
  }
  if (scene.picture && frame.input) {
    const box = place(somas, `just shown: ${frame.label}`, false);
    pen.heatmap(frame.input.values, rows, columns, 1, box, {
      describe: (row, column) =>
        `Membership ${figure(frame.input.values[row * columns + column], 2)}`,
    });
  }
  pen.colourBar(limit, "weight");
}

// For a tip: a pattern, the weights of the soma that won it, and their product pixel by pixel.
export function productOf(pattern, soma, { lane, frame, limit }) {
  if (!lane.explainsAnswers || soma < 0) return undefined;
  return (pen) => {
    const [rows, columns] = lane.picture;
    const weights = rowOf(frame.layers[0].weights, soma);
    const pictures = [
      ["input", pattern, 1, "×"],
      [`weights of ${lane.firstLayer[soma]}`, weights, limit, "="],
      ["product", weights.map((weight, i) => weight * pattern[i]), limit, ""],
    ];
    const pitch = (pen.width + 18) / pictures.length;
    const width = Math.min(pitch - 18, ((pen.height - 18) * columns) / rows);
    const height = (width * rows) / columns;
    const colour = pen.theme.paper; // a tip has the page's colours the other way round
    pictures.forEach(([name, values, full, sign], i) => {
      const middle = i * pitch + (pitch - 18) / 2;
      pen.text(name, middle, 8, { colour, size: 13, room: pitch });
      pen.heatmap(values, rows, columns, full, [middle - width / 2, 18, width, height]);
      pen.text(sign, middle + pitch / 2, 18 + height / 2, { colour, size: 18 });
    });
  };
}

export function drawMatrix(pen, { lane, frame, limit }) {
  const { weights, bias } = frame.layers[0];
  const [somas, inputs] = weights.shape;
  const room = pen.roomFor(lane.firstLayer, 0.3);
  const box = [room + 4, 4, pen.width - room - 6, Math.min(pen.height - 40, 48 * somas)];
  box[1] += (pen.height - 40 - box[3]) / 2;
  pen.heatmap(weights.values, somas, inputs, limit, box, {
    describe: (soma, input) =>
      `Soma ${lane.firstLayer[soma]}, ${lane.inputs?.[input] ?? `input ${input + 1}`}\n` +
      `weight ${figure(weights.values[soma * inputs + input], 2)}, bias ${figure(bias.values[soma])}`,
  });
  const every = Math.ceil((13 * somas) / box[3]);
  for (let soma = 0; soma < somas; soma += every) {
    const y = box[1] + ((soma + 0.5) * box[3]) / somas;
    pen.text(lane.firstLayer[soma], room, y, { align: "right", room });
  }
  const below = box[1] + box[3] + 9;
  pen.text(lane.inputs?.[0] ?? "input 1", box[0], below, { align: "left", room: box[2] / 2 });
  const last = lane.inputs?.at(-1) ?? `input ${inputs}`;
  pen.text(last, pen.width - 2, below, { align: "right", room: box[2] / 2 });
  pen.colourBar(limit, "weight");
}

export function drawDiagram(pen, view) {
  const { lane, frame, limit } = view;
  const { theme } = pen;
  const { layers } = frame;
  const shallow = layers.length === 1;
  const counts = shallow && layers[0].table?.shape[0] === 1 ? layers[0].table : null;
  const height = pen.height - 18 - (counts ? Math.min(130, 0.42 * pen.height) : 0);
  const sizes = [layers[0].weights.shape[1], ...layers.map((layer) => layer.weights.shape[0])];
  const withBias = shallow && lane.hasBias;
  const slots = sizes.map((size, depth) => size + (depth === 0 && withBias ? 1 : 0));
  const radius = (depth) => clamp((0.4 * height) / slots[depth], 3, Math.min(17, pen.width / 18));
  const rooms = [pen.roomFor([...lane.inputs, "bias"], 0.3), pen.roomFor(lane.somas, 0.22)];
  const [first, last] = [
    rooms[0] + radius(0) + 8,
    pen.width - rooms[1] - radius(layers.length) - 6,
  ];
  const at = (depth, i) => [
    first + (depth * (last - first)) / layers.length,
    ((i + 0.5) * height) / slots[depth],
  ];
  const numbered = shallow && sizes[1] === 1 && height / slots[0] > 15;
  const along = clamp((radius(0) + 20) / (last - first), 0.3, 0.5); // where a wire has its number
  const labels = [];

  const wire = (from, to, weight, name) => {
    const strength = Math.min(1, Math.abs(weight) / limit);
    const thickest = numbered ? 7 : 3;
    pen.line([from, to], pen.signed(weight, 0.25 + 0.7 * strength), 0.6 + thickest * strength);
    const [x, y] = [0, 1].map((axis) => from[axis] + along * (to[axis] - from[axis]));
    if (numbered) labels.push([figure(+weight.toFixed(2)), x, y]);
    pen.spot([x - 18, y - 7, 36, 14], () => `${name}: ${figure(weight)}`);
  };
  layers.forEach(({ weights, bias }, depth) => {
    for (let soma = 0; soma < sizes[depth + 1]; soma++) {
      const to = at(depth + 1, soma);
      rowOf(weights, soma).forEach((weight, i) => wire(at(depth, i), to, weight, "Weight"));
      if (withBias) wire(at(0, sizes[0]), to, bias.values[soma], "Bias");
    }
  });
  for (const label of labels)
    pen.text(...label, { bold: true, size: pen.width < 240 ? 12 : 14, backed: true });

  for (let i = 0; i < slots[0]; i++) {
    const [x, y] = at(0, i);
    const value = i < sizes[0] ? frame.input?.values[i] : 1;
    const lit = i < sizes[0] && value > 0.5;
    pen.mark(x, y, radius(0), lit ? theme.ink : theme.paper, theme.soft, { weight: 1.5 });
    if (value !== undefined && radius(0) > 7) {
      pen.text(figure(+value.toFixed(1)), x, y, {
        colour: lit ? theme.paper : theme.ink,
        bold: true,
      });
    }
    pen.text(lane.inputs?.[i] ?? "bias", x - radius(0) - 5, y, {
      align: "right",
      size: 13,
      room: rooms[0],
    });
  }
  layers.forEach((layer, depth) => {
    const r = radius(depth + 1);
    for (let soma = 0; soma < sizes[depth + 1]; soma++) {
      const [x, y] = at(depth + 1, soma);
      const output = depth === layers.length - 1;
      pen.mark(x, y, r, theme.paper, theme.ink, { weight: 1.5 });
      if (output && sizes.at(-1) === 1) pen.text("soma", x, y + r + 10, { size: 13 });
      else if (output) pen.text(lane.somas[soma], x + r + 3, y, { align: "left", room: rooms[1] });
      const table = layer.table && [...rowOf(layer.table, soma)].map((u) => figure(u, 2));
      pen.spot(
        [x - r, y - r, 2 * r, 2 * r],
        () =>
          `Bias ${figure(layer.bias.values[soma])}${table ? `\nCount table ${table.join(", ")}` : ""}`,
      );
    }
  });
  if (counts) drawCountTable(pen, counts.values, view, height, pen.height - 18 - height);
  pen.colourBar(limit, "weight");
}

function drawCountTable(pen, table, { frames }, top, height) {
  pen.text("Count table, by how many inputs are on", pen.width / 2, top + 9, { room: pen.width });
  const limit = Math.max(
    1e-9,
    ...frames.flatMap((frame) => frame.layers[0].table.numbers).map(Math.abs),
  );
  const pitch = Math.min(64, pen.width / table.length);
  const left = (pen.width - pitch * table.length) / 2;
  const reach = (height - 38) / 2;
  const zero = top + 19 + reach;
  pen.line(
    [
      [left, zero],
      [pen.width - left, zero],
    ],
    pen.theme.soft,
  );
  table.forEach((value, count) => {
    const x = left + (count + 0.5) * pitch;
    pen.box(
      x - 0.3 * pitch,
      zero,
      0.6 * pitch,
      -reach * clamp(value / limit, -1, 1),
      pen.signed(value),
    );
    if (pitch > 34)
      pen.text(figure(+value.toFixed(2)), x, zero + (value < 0 ? -9 : 10), { bold: true });
    pen.text(pitch > 34 ? `${count} on` : count, x, top + height - 10);
    pen.spot([x - pitch / 2, top, pitch, height], () => `With ${count} on, add ${figure(value)}`);
  });
}
