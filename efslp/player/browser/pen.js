// Drawing on a canvas in CSS pixels and the page's colours, with values on hover.

// Okabe and Ito's colours, which stay apart under colour blindness.
const BLUE = [0, 114, 178];
const SKY = [86, 180, 233];
const ORANGE = [230, 130, 0];
export const GREEN = [0, 158, 115];
export const PINK = [204, 101, 167];

export const css = (rgb, alpha = 1) => `rgb(${rgb.join(" ")} / ${alpha})`;
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
export const percent = (share) => `${+(100 * share).toFixed(1)}%`;
export const whole = (count) => count.toLocaleString("en");

export function figure(value, digits = 3) {
  const size = Math.abs(value);
  const extreme = size >= 1e5 || (size > 0 && size < 1e-3);
  return (extreme ? value.toExponential(0) : `${+value.toPrecision(digits)}`).replace("-", "−");
}

export function readTheme(element) {
  const style = getComputedStyle(element);
  const dark = +style.color.match(/\d+/)[0] > 128;
  return {
    zoom: devicePixelRatio,
    ink: style.color,
    paper: style.getPropertyValue("--st-background-color"),
    font: style.fontFamily,
    soft: dark ? "#a9b3c1" : "#566070",
    faint: dark ? "#2c3644" : "#dfe4ea",
    zero: dark ? [24, 31, 41] : [245, 247, 250],
    positive: dark ? SKY : BLUE,
    negative: ORANGE,
  };
}

// The number of columns that makes `count` tiles largest, and their width.
export function tile(count, width, height, aspect, caption) {
  let best = { size: 1, columns: count };
  for (let columns = 1; columns <= count; columns++) {
    const rows = Math.ceil(count / columns);
    const size = Math.min(width / columns - 6, (height / rows - caption - 4) / aspect);
    if (size > best.size) best = { size, columns };
  }
  return best;
}

const scratch = document.createElement("canvas");

export class Pen {
  constructor(canvas, theme) {
    this.theme = theme;
    this.spots = [];
    const { zoom } = theme;
    // Exactly the screen pixels that the canvas covers, or its text blurs.
    const { left, right, top, bottom } = canvas.getBoundingClientRect();
    const pixels = (from, to) => Math.max(1, Math.round(to * zoom) - Math.round(from * zoom));
    const [width, height] = [pixels(left, right), pixels(top, bottom)];
    Object.assign(this, { width: width / zoom, height: height / zoom });
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.context = canvas.getContext("2d");
    this.context.setTransform(zoom, 0, 0, zoom, 0, 0);
    this.context.clearRect(0, 0, this.width, this.height);
  }

  signed(value, alpha = 1) {
    return css(value < 0 ? this.theme.negative : this.theme.positive, alpha);
  }

  text(words, x, y, { align = "center", colour, size = 12, bold, room = Infinity, backed } = {}) {
    const { context, theme } = this;
    context.font = `${bold ? 600 : 400} ${size}px ${theme.font}`;
    context.textAlign = align;
    context.textBaseline = "middle";
    words = `${words}`.slice(0, 80);
    while (room < Infinity && words.length > 2 && context.measureText(words).width > room) {
      words = `${words.slice(0, -2)}…`;
    }
    if (backed) {
      const { width } = context.measureText(words);
      this.box(x - width / 2 - 2, y - 7, width + 4, 13, theme.paper);
    }
    context.fillStyle = colour ?? (bold ? theme.ink : theme.soft);
    context.fillText(words, x, y);
  }

  // The room that these labels need, up to `share` of the canvas.
  roomFor(labels, share) {
    this.context.font = `13px ${this.theme.font}`;
    const widths = labels.map((label) => this.context.measureText(label.slice(0, 80)).width);
    return Math.min(Math.max(0, ...widths) + 1, share * this.width);
  }

  line(points, colour, width = 1, dashes = []) {
    const { context } = this;
    Object.assign(context, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
    context.setLineDash(dashes);
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
    context.stroke();
    context.setLineDash([]);
  }

  box(x, y, width, height, colour) {
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, width, height);
  }

  // A disc, or a square: shape tells two classes apart where colour cannot.
  mark(x, y, radius, fill, edge, { square, weight = 1 } = {}) {
    const { context } = this;
    context.beginPath();
    if (square) context.rect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
    else context.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: fill, strokeStyle: edge, lineWidth: weight });
    context.fill();
    context.stroke();
  }

  // Values from -limit (orange) to limit (blue), row by row. `describe(row, column)` is the tip.
  heatmap(values, rows, columns, limit, [x, y, width, height], { describe, smooth } = {}) {
    const { zero, positive, negative } = this.theme;
    const image = new ImageData(columns, rows);
    for (let i = 0; i < rows * columns; i++) {
      const full = values[i] < 0 ? negative : positive;
      const depth = Math.min(1, Math.abs(values[i]) / limit);
      for (let c = 0; c < 3; c++) image.data[4 * i + c] = zero[c] + depth * (full[c] - zero[c]);
      image.data[4 * i + 3] = 255;
    }
    Object.assign(scratch, { width: columns, height: rows });
    scratch.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
    this.context.imageSmoothingEnabled = Boolean(smooth) || columns > width;
    // Smooth values are samples, whose outermost lie on the box's edges.
    const source = smooth ? [0.5, 0.5, columns - 1, rows - 1] : [0, 0, columns, rows];
    this.context.drawImage(scratch, ...source, x, y, width, height);
    if (!describe) return;
    this.spot([x, y, width, height], (across, down) =>
      describe(Math.floor(down * rows), Math.floor(across * columns)),
    );
  }

  // The key to a heatmap, along the bottom edge.
  colourBar(limit, name) {
    const [middle, y, narrow] = [this.width / 2, this.height - 8, this.width < 260];
    const reach = narrow ? 24 : 40;
    const ramp = Array.from({ length: 41 }, (_, i) => i / 20 - 1);
    this.heatmap(ramp, 1, ramp.length, 1, [middle - reach, y - 4, 2 * reach, 8]);
    const lowest = `${narrow ? "" : name}  ${figure(-limit, 2)}`;
    this.text(lowest, middle - reach - 6, y, { align: "right" });
    this.text(`+${figure(limit, 2)}`, middle + reach + 6, y, { align: "left" });
  }

  // A place that answers the pointer. `describe` and `click` get its position there, from 0 to 1.
  // `illustrate` gets a pen, to draw a picture in the tip.
  spot(box, describe, { click, illustrate } = {}) {
    this.spots.push({ box, describe, click, illustrate });
  }

  spotAt(x, y) {
    for (const { box, describe, click, illustrate } of this.spots.toReversed()) {
      const [across, down] = [(x - box[0]) / box[2], (y - box[1]) / box[3]];
      if (across >= 0 && across < 1 && down >= 0 && down < 1) {
        const tip = describe(across, down);
        return { tip, illustrate, click: click && (() => click(across, down)) };
      }
    }
    return null;
  }
}
