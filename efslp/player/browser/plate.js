// A plate, the contours of its characters, and what each soma makes of each in this frame.

import { clamp, css, figure } from "./pen.js";
import { rowOf } from "./replay.js";
import { productOf } from "./weights.js";

const GUTTER = 30; // for the somas' names
const ANSWER_HEIGHT = 26;

// A character for which no soma fires, such as a letter, is a question mark.
export const readingOf = (scene, { plate }) =>
  plate.fires.map((fires, i) => (fires ? scene.classes[plate.classes.values[i]] : "?")).join("");

export function drawPlate(pen, view) {
  const { scene, frame, photo } = view;
  const { boxes, contours } = scene.plate;
  const { theme } = pen;
  const pitch = Math.min(56, (pen.width - GUTTER) / boxes.length);
  const left = (pen.width - pitch * boxes.length + GUTTER) / 2;
  const side = pitch - 3;
  // The photo gives way first when the panel is low.
  const spare = pen.height - side - ANSWER_HEIGHT - 8;
  const photoHeight = clamp(spare - 15 * scene.classes.length, 0.25 * spare, 130);
  const step = Math.min(26, (spare - photoHeight) / scene.classes.length);
  const top = photoHeight + side + 8;
  const places = drawPhoto(pen, photo, scene.plate, photoHeight);

  pen.text("soma", left - 3, top - 8, { align: "right", size: 11 });
  scene.classes.forEach((name, soma) => {
    const style = { align: "right", size: clamp(step, 9, 13), room: GUTTER - 5 };
    pen.text(name, left - 5, top + (soma + 0.5) * step, style);
  });
  const bottom = top + scene.classes.length * step;
  boxes.forEach((_, character) => {
    const x = left + character * pitch;
    const [contour, outputs] = [rowOf(contours, character), rowOf(frame.plate.outputs, character)];
    const [winner, fires] = [frame.plate.classes.values[character], frame.plate.fires[character]];
    pen.heatmap(contour, ...scene.patterns.shape, 1, [x, photoHeight + 4, side, side]);
    outputs.forEach((output, soma) => {
      const y = top + soma * step;
      pen.box(x, y + 1, side, step - 2, css(theme.zero));
      pen.box(
        x,
        y + 1,
        side * output,
        step - 2,
        pen.signed(1, fires && soma === winner ? 1 : 0.35),
      );
    });
    const style = { bold: fires, size: Math.min(24, pitch) * (fires ? 1 : 0.7), room: pitch };
    pen.text(`${scene.classes[winner]}${fires ? "" : "?"}`, x + side / 2, bottom + 15, style);

    const output = (soma) => `Soma ${scene.classes[soma]}: output ${figure(outputs[soma], 2)}`;
    const outcome = () => `${output(winner)}\n${fires ? "It wins" : "It leads, but no soma fires"}`;
    const illustrate = productOf(contour, frame.plate.somas?.values[character], view);
    pen.spot([x, photoHeight, pitch, pen.height - photoHeight], outcome, { illustrate });
    pen.spot(places[character], outcome, { illustrate });
    pen.spot(
      [x, top, pitch, bottom - top],
      (_, down) => {
        const soma = Math.floor(down * outputs.length);
        return soma === winner ? outcome() : `${output(soma)}\n${scene.classes[winner]} leads`;
      },
      { illustrate },
    );
  });
}

// Returns where each character stands on the canvas.
function drawPhoto(pen, photo, { size, boxes }, height) {
  const scale = Math.min(pen.width / size[0], height / size[1]);
  const [left, top] = [(pen.width - scale * size[0]) / 2, (height - scale * size[1]) / 2];
  pen.context.imageSmoothingEnabled = true;
  pen.context.drawImage(photo, left, top, scale * size[0], scale * size[1]);
  return boxes.map(([x, y, ...extent]) => [
    left + scale * x,
    top + scale * y,
    ...extent.map((length) => scale * length),
  ]);
}
