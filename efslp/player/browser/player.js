// The timeline: plays the frames of a replay. It does no learning.

import { listenForKeys } from "./keys.js";
import { Lane } from "./lane.js";
import { Pen, clamp, readTheme } from "./pen.js";
import { Sheet } from "./snapshot.js";

const TOP_PACE = 30; // frames a second at normal speed
const LAST_FRAME_SECONDS = 1.5; // in a video
const CLICK_SLACK = 8; // pixels that a pointer may move between going down and coming up

export class Player {
  constructor(root) {
    this.root = root;
    this.lanes = [];
    this.closing = new AbortController();
    this.listen(this.closing.signal);
    requestAnimationFrame((now) => this.tick(now));
  }

  listen(signal) {
    const { root } = this;
    const step = (by) => () => this.seek(this.position + by);
    const controls = [
      ["play", " ", () => this.toggle()],
      ["back", "ArrowLeft", step(-1)],
      ["forward", "ArrowRight", step(1)],
      ["restart", "Home", () => this.seek(0)],
      ["end", "End", () => this.skipToEnd()],
    ];
    for (const [name, , action] of controls) this.part(name).onclick = action;
    listenForKeys(root, Object.fromEntries(controls.map((control) => control.slice(1))), signal);
    this.part("scrubber").oninput = (event) => this.seek(+event.target.value);
    this.part("picture").onclick = () => this.savePicture();
    this.part("video").onclick = () => (this.video ? this.endVideo() : this.startVideo());

    // Not the click event, which is lost if a new run replaces the canvas under a pressed button.
    root.onpointerdown = (event) => this.point((this.pressed = event));
    root.onpointerup = (event) => this.release(event);
    root.onpointermove = (event) => this.point(event);
    root.onpointercancel = () => this.point(null);
    root.onpointerleave = (event) => event.pointerType === "touch" || this.point(null);

    const refit = () => (this.fitted = false);
    const resizes = new ResizeObserver(refit);
    resizes.observe(root);
    addEventListener("resize", refit, { signal });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refit, { signal });
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  part(name) {
    return this.root.querySelector(`.${name}`);
  }

  get last() {
    return this.replay.length - 1;
  }

  // Play from the start. `edit`, if given, gets the clicks that change the data.
  show(replay, edit) {
    this.endVideo();
    const { scene } = replay;
    const photo = Object.assign(new Image(), { onload: () => (this.stale = true) });
    if (scene.plate) photo.src = scene.plate.photo;
    this.replay = replay;
    this.part("lanes").replaceChildren();
    this.root.classList.toggle("race", scene.lanes.length > 1);
    this.lanes = scene.lanes.map(
      (_, i) => new Lane(this.part("lanes"), replay, i, { photo, edit }),
    );
    Object.assign(this, { position: 0, furthest: 0, due: 0.6, playing: true, following: false });
    this.fitted = false;
  }

  // Take the rest of the window, if that is enough.
  fit() {
    this.theme = readTheme(this.root);
    const page = document.querySelector("[data-testid=stMain]") ?? document.scrollingElement;
    const rest = innerHeight - this.root.getBoundingClientRect().top - page.scrollTop - 16;
    this.root.style.setProperty("--height", `${rest < 310 ? 480 : Math.min(rest, 820)}px`);
    this.fitted = this.stale = true;
  }

  seek(position) {
    position = clamp(position, 0, this.last);
    Object.assign(this, { position, playing: false, following: false, stale: true });
  }

  skipToEnd() {
    Object.assign(this, { playing: true, following: true, stale: true });
  }

  toggle() {
    if (!this.playing && this.replay.complete && this.position === this.last) this.position = 0;
    Object.assign(this, { playing: !this.playing, following: false, stale: true });
  }

  tick(now) {
    if (!this.root.isConnected) return this.closing.abort();
    requestAnimationFrame((next) => this.tick(next));
    const seconds = Math.min(0.25, (now - (this.then ?? now)) / 1000);
    this.then = now;
    if (!this.ready) return;
    if (this.playing) this.advance(seconds);
    this.refresh();
    if (this.video) this.film(seconds);
  }

  // There is a frame, and the player is not in a hidden tab.
  get ready() {
    return this.replay?.length > 0 && this.root.offsetWidth > 0;
  }

  advance(seconds) {
    // A run starts slowly enough to follow each pattern, and gathers pace.
    const pace = clamp(this.position / 3, this.replay.scene.slow ? 2 : 10, TOP_PACE);
    this.due += seconds * pace * this.part("speed").value;
    const { last } = this;
    const position = this.following ? last : Math.min(last, this.position + Math.floor(this.due));
    this.due %= 1;
    this.playing = !(this.replay.complete && position === last);
    this.stale ||= position !== this.position || !this.playing;
    this.position = position;
  }

  refresh() {
    if (!this.fitted) this.fit();
    if (this.stale) this.draw();
  }

  draw(theme = this.theme) {
    this.stale = false;
    const { position, lanes, root } = this;
    this.furthest = Math.max(this.furthest, position);
    const leader = lanes.reduce((a, b) => (b.frames.at(-1).epoch > a.frames.at(-1).epoch ? b : a));
    const span = Math.max(1, Math.ceil(leader.frameAt(this.furthest).epoch));
    const { clock } = leader.frameAt(position);
    this.part("clock").value = clock;
    Object.assign(this.part("scrubber"), { max: this.last, value: position, ariaValueText: clock });
    this.part("play").ariaLabel = this.playing ? "Pause" : "Play";
    root.classList.toggle("playing", this.playing);
    Object.assign(root.dataset, { run: this.replay.id, frame: position });

    for (const lane of lanes) lane.write(position);
    for (const lane of lanes) lane.draw(position, span, theme);
    this.point(this.pointer);
  }

  spotAt({ clientX, clientY }) {
    for (const { canvas, pen } of this.lanes.flatMap((lane) => lane.panels)) {
      const { x, y } = canvas.getBoundingClientRect();
      const spot = pen?.spotAt(clientX - x, clientY - y);
      if (spot) return spot;
    }
    return {};
  }

  point(pointer) {
    this.pointer = pointer;
    const { tip, click, illustrate } = pointer ? this.spotAt(pointer) : {};
    const [label, picture] = [this.part("tip"), this.part("tip canvas")];
    label.hidden = !tip;
    this.part("lanes").style.cursor = click ? "pointer" : "";
    if (!tip) return;
    this.part("tip span").textContent = tip;
    picture.hidden = !illustrate;
    illustrate?.(new Pen(picture, this.theme));
    const { x, y, width } = this.root.getBoundingClientRect();
    const above = pointer.clientY - label.offsetHeight - 14;
    label.style.left = `${clamp(pointer.clientX - x + 12, 0, width - label.offsetWidth)}px`;
    label.style.top = `${(above < y ? pointer.clientY + 22 : above) - y}px`;
  }

  release(event) {
    const { pressed } = this;
    this.pressed = null;
    if (!pressed || event.button || !this.ready) return;
    if (Math.hypot(event.x - pressed.x, event.y - pressed.y) > CLICK_SLACK) return;
    this.refresh(); // A run that has only just come is not drawn yet.
    this.spotAt(event).click?.();
    this.stale = true;
  }

  savePicture() {
    const theme = { ...this.theme, zoom: 2 };
    this.draw(theme);
    const sheet = new Sheet(this.lanes, theme);
    sheet.draw(this.part("clock").value);
    sheet.savePicture();
    this.stale = true;
  }

  // The video shows the run as it plays, from its start and at the chosen speed.
  startVideo() {
    this.seek(0);
    this.toggle();
    this.refresh();
    const sheet = new Sheet(this.lanes, this.theme);
    sheet.draw(this.part("clock").value);
    this.video = { sheet, save: sheet.startVideo(), atEnd: 0 };
    this.part("video").textContent = "End video";
  }

  film(seconds) {
    const { video } = this;
    video.sheet.draw(this.part("clock").value);
    if (this.replay.complete && this.position === this.last) video.atEnd += seconds;
    if (video.atEnd > LAST_FRAME_SECONDS) this.endVideo();
  }

  endVideo() {
    this.video?.save();
    this.video = null;
    this.part("video").textContent = "Video";
  }
}
