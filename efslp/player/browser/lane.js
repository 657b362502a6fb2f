// One run's panels and its line of status. A race has two lanes.

function element(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Large arrays come as bytes with a scale, small ones as numbers.
function unpack({ shape, numbers, bytes, scale }) {
  if (numbers) return { shape, numbers, values: Float64Array.from(numbers) };
  const text = atob(bytes);
  const levels = new Int8Array(text.length);
  for (let i = 0; i < text.length; i++) levels[i] = text.charCodeAt(i);
  // Kept as bytes, and scaled only when drawn, so that a long run stays small.
  return {
    shape,
    get values() {
      return new Float32Array(levels).map((level) => level * scale);
    },
  };
}

const opened = (array) => array && { shape: array.shape, values: array.values };

function mapArrays(frame, change) {
  const each = (holder, names) => ({
    ...holder,
    ...Object.fromEntries(names.map((name) => [name, holder[name] && change(holder[name])])),
  });
  const layers = frame.layers.map((layer) => each(layer, ["weights", "bias", "table"]));
  return { ...each(frame, ["input", "surface"]), layers };
}

// The panels, in groups: columns for a single run, rows in a race. Shares are of the room.
function layOut(scene, lane, race) {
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
  const confusion = {
    title: "Confusion matrix",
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
      const mark = criterion === undefined ? "" : judged <= criterion ? " ✓" : " ✗";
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

  const answers = surface || table;
  const small = { ...confusion, title: "Confusion", note: null, share: 0.8 };
  if (race)
    return [
      [2, answers ? [weights, answers] : [big(weights, 1.8), confusion]],
      [1.1, [...errors.map((panel) => big(panel, 1.15)), rates, answers && small]],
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

class Lane {
  constructor(parent, scene, lane) {
    Object.assign(this, { scene, lane, frames: [], limit: 1e-9, panels: [] });
    const section = element("section", parent, { className: "lane" });
    this.status = element("p", section, { className: "verdict" });
    this.headline = element("b", this.status, { role: "status" });
    this.detail = element("span", this.status);
    const panels = element("div", section, { className: "panels" });
    for (const [share, members] of layOut(scene, lane, scene.lanes.length > 1)) {
      const group = element("div", panels, { className: "group", style: `--share: ${share}` });
      for (const panel of members.filter(Boolean)) this.addPanel(group, panel);
    }
  }

  addPanel(group, { title, note, draw, share = 1 }) {
    const box = element("figure", group, { style: `--share: ${share}` });
    const caption = element("figcaption", box, { textContent: title });
    const canvas = element("canvas", box, { role: "img", ariaLabel: title });
    this.panels.push({ title, canvas, draw, note, noteElement: element("span", caption) });
  }

  add(frame) {
    this.frames.push(mapArrays(frame, unpack));
    this.limit = Math.max(this.limit, frame.limit); // one colour scale for the whole run
  }

  // A lane that has finished rests on its last frame while the other goes on.
  frameAt(position) {
    return this.frames[Math.min(position, this.frames.length - 1)];
  }

  showStatus(position) {
    const frame = this.frameAt(position);
    const { verdict } = frame;
    const heldOut = this.scene.heldOut
      ? ` in training, ${percent(frame.heldOutAccuracy)} held out`
      : "";
    const headline = [this.lane.title, verdict?.headline].filter(Boolean).join(": ");
    if (this.headline.textContent !== headline) this.headline.textContent = headline;
    const accuracy = `Accuracy ${percent(frame.accuracy)}${heldOut}.`;
    this.detail.textContent = `${headline && !verdict ? ":" : ""} ${verdict?.detail ?? ""} ${accuracy}`;
    this.status.dataset.mood = verdict?.mood ?? "";
  }

  draw(position, span, theme) {
    const { scene, lane, frames } = this;
    const frame = mapArrays(this.frameAt(position), opened);
    const limit = Math.min(this.limit, 50 * frame.limit || 1); // or a blow-up would blank all before it
    const view = { scene, lane, frames, limit, frame, span, past: frames.slice(0, position + 1) };
    for (const panel of this.panels) panel.noteElement.textContent = panel.note?.(frame) ?? "";
    for (const panel of this.panels) {
      panel.pen = new Pen(panel.canvas, theme);
      if (Math.min(panel.pen.width, panel.pen.height) > 44) panel.draw(panel.pen, view);
    }
  }
}
