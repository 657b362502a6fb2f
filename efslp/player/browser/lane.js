// One run's panels and its line of status. A race has two lanes.

import { layOut } from "./layout.js";
import { Pen, percent } from "./pen.js";
import { opened } from "./replay.js";

function element(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export class Lane {
  // `shared` is what every panel gets from the player: the plate's photo, and `edit`.
  constructor(parent, replay, index, shared) {
    const { scene } = replay;
    const [lane, frames] = [scene.lanes[index], replay.lanes[index]];
    Object.assign(this, { scene, lane, frames, shared, cell: null, panels: [] });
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

  // A lane that has finished rests on its last frame while the other goes on.
  frameAt(position) {
    return this.frames[Math.min(position, this.frames.length - 1)];
  }

  // All text is written before any canvas is measured, so that the page is laid out only once.
  write(position) {
    const frame = (this.frame = opened(this.frameAt(position)));
    const { verdict } = frame;
    const heldOut = this.scene.heldOut
      ? ` in training, ${percent(frame.heldOutAccuracy)} held out`
      : "";
    const headline = [this.lane.title, verdict?.headline].filter(Boolean).join(": ");
    if (this.headline.textContent !== headline) this.headline.textContent = headline;
    const accuracy = `Accuracy ${percent(frame.accuracy)}${heldOut}.`;
    this.detail.textContent = `${headline && !verdict ? ":" : ""} ${accuracy} ${verdict?.detail ?? ""}`;
    this.status.dataset.mood = verdict?.mood ?? "";
    this.status.title = verdict?.detail ?? "";
    for (const { noteElement, note } of this.panels) {
      noteElement.title = noteElement.textContent = note?.(frame) ?? ""; // a long one is cut short
    }
  }

  draw(position, span, theme) {
    const { scene, lane, frames, frame, cell } = this;
    // One colour scale for the whole run, unless a blow-up would blank all that came before it.
    const largest = Math.max(1e-9, ...frames.map((each) => each.limit));
    const limit = Math.min(largest, 50 * frame.limit || 1);
    const past = frames.slice(0, position + 1);
    const openCell = (chosen) => (this.cell = chosen);
    const view = { ...this.shared, scene, lane, frames, past, frame, limit, span, cell, openCell };
    for (const panel of this.panels) {
      panel.pen = new Pen(panel.canvas, theme);
      if (Math.min(panel.pen.width, panel.pen.height) > 36) panel.draw(panel.pen, view);
    }
  }
}
