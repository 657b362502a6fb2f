// Errors, accuracy and rates against the epoch.

import { GREEN, PINK, clamp, css, figure, percent, whole } from "./pen.js";

function roundTicks(top, most) {
  const power = 10 ** Math.floor(Math.log10(top / most));
  const step = Math.max(
    1,
    [1, 2, 5, 10].map((n) => n * power).find((n) => top / n <= most),
  );
  return Array.from({ length: Math.floor(top / step) + 1 }, (_, i) => i * step);
}

function powersOfTen(low, high, most) {
  const [first, last] = [Math.ceil(Math.log10(low)), Math.floor(Math.log10(high))];
  const step = Math.ceil((last - first + 1) / Math.max(2, most));
  return Array.from(
    { length: Math.floor((last - first) / step) + 1 },
    (_, i) => 10 ** (last - i * step),
  );
}

const brief = (n) => (n >= 1e6 ? `${n / 1e6}M` : n >= 1e3 ? `${n / 1e3}k` : figure(n));

// `series`: [{name, value(frame), colour, width, dashes}]. `floor` makes the value axis logarithmic.
function drawCurves(pen, view, series, { top = 1, floor, criterion = null, format = figure }) {
  const { theme } = pen;
  const { span } = view;
  // Over many epochs, a small benchmark's swings within each would blot the chart.
  const judged = (frame, i, all) => Number.isInteger(frame.epoch) || i === all.length - 1;
  const past = view.scene.slow && span > 12 ? view.past.filter(judged) : view.past;
  const [left, upper, width, height] = [38, 7, pen.width - 48, pen.height - 24];
  // A logarithmic time axis leaves room for the first epochs, where most happens.
  const long = span > (view.scene.slow ? 200 : 1);
  const xOf = (epoch) =>
    left + width * (long ? Math.log1p(epoch) / Math.log1p(span) : epoch / span);
  const share = floor
    ? (v) => Math.log(Math.max(v, floor) / floor) / Math.log(top / floor)
    : (v) => v / top;
  const yOf = (value) => upper + height * (1 - clamp(share(value), 0, 1));

  const levels = height > 50 ? [0, top / 2, top] : [0, top];
  for (const tick of floor ? powersOfTen(floor, top, Math.floor(height / 18)) : levels) {
    pen.line(
      [
        [left, yOf(tick)],
        [left + width, yOf(tick)],
      ],
      theme.faint,
    );
    pen.text(floor ? brief(tick) : format(tick), left - 4, yOf(tick), { align: "right", size: 11 });
  }
  const baseline = upper + height + 10;
  pen.text("epoch", 0, baseline + 1, { align: "left", size: 11 });
  const logTicks = span > 100 ? powersOfTen(1, span, width / 36) : [0, 1, 2, 5, 10, 20, 50, 100];
  for (const tick of long ? logTicks.filter((n) => n <= span) : roundTicks(span, width / 45)) {
    pen.text(brief(tick), xOf(tick), baseline + 1, { size: 11 });
  }

  if (criterion !== null) {
    const y = yOf(criterion);
    pen.line(
      [
        [left, y],
        [left + width, y],
      ],
      theme.ink,
      1,
      [4, 3],
    );
  }

  const xs = past.map((frame) => xOf(frame.epoch));
  for (const { value, colour, width: weight = 2, dashes } of series) {
    const points = past.map((frame, i) => [xs[i], yOf(value(frame))]);
    pen.line(points, colour, weight, dashes);
    if (weight >= 2) pen.mark(...points.at(-1), 2.5, colour, colour);
  }

  if (criterion !== null) {
    pen.text(`criterion ${figure(criterion)}`, left + 42, yOf(criterion) - 8, {
      size: 11,
      backed: true,
    });
  }

  pen.spot([0, 0, pen.width, pen.height], (across, down) => {
    const gaps = xs.map((x) => Math.abs(x - across * pen.width));
    const frame = past[gaps.lastIndexOf(Math.min(...gaps))];
    const distance = ({ value }) => Math.abs(yOf(value(frame)) - down * pen.height);
    const nearest = series.toSorted((a, b) => distance(a) - distance(b)).slice(0, 3);
    const lines = nearest.map(({ name, value }) => `${name}: ${format(value(frame))}`);
    return [`Epoch ${whole(+frame.epoch.toFixed(2))}`, ...lines].join("\n");
  });
}

// One bold line for the figure that is judged, over a thin one for each soma.
export function drawErrors(pen, view, index) {
  const { lane, frames } = view;
  const { measure, criterion, log } = lane.charts[index];
  const rgb = [GREEN, PINK][index];
  const judged = (frame) => frame.errors[index].judged;
  const series = lane.somas.map((soma, i) => ({
    name: `Soma ${soma}`,
    value: (frame) => frame.errors[index].somas[i],
    colour: css(rgb, 0.45),
    width: 1,
  }));
  if (series.length === 1) series.pop();
  else if (pen.width > 200)
    pen.text("thin: each soma", 44, pen.height - 25, { align: "left", size: 11 });
  series.push({ name: measure, value: judged, colour: css(rgb) });
  if (!log) return drawCurves(pen, view, series, { criterion });
  const top = 10 ** Math.ceil(Math.log10(Math.max(1, criterion, ...frames.map(judged))));
  drawCurves(pen, view, series, { top, floor: clamp(criterion / 9, 1e-4, 0.01), criterion });
}

export function drawAccuracy(pen, view) {
  const series = [{ name: "Training", value: (frame) => frame.accuracy, colour: pen.theme.ink }];
  if (view.scene.heldOut) {
    const colour = pen.signed(1);
    series.push({
      name: "Held out",
      value: (frame) => frame.heldOutAccuracy,
      colour,
      dashes: [5, 3],
    });
  }
  drawCurves(pen, view, series, { format: percent });
  drawKey(pen, series, pen.width - 86);
}

export function drawRates(pen, view) {
  const series = [
    { name: "η", value: (frame) => frame.rate, colour: pen.theme.ink },
    { name: "α", value: (frame) => frame.momentum, colour: pen.signed(1), dashes: [5, 3] },
  ];
  if (!view.frame.momentum) series.pop();
  drawCurves(pen, view, series, { top: Math.ceil(Math.max(1, ...view.frames.map((f) => f.rate))) });
  drawKey(pen, series, 44);
}

function drawKey(pen, series, x) {
  if (series.length === 1) return;
  series.toReversed().forEach(({ name, colour, dashes }, i) => {
    const y = pen.height - 25 - 12 * i;
    pen.line(
      [
        [x, y],
        [x + 14, y],
      ],
      colour,
      2,
      dashes,
    );
    pen.text(name, x + 18, y, { align: "left", size: 11 });
  });
}
