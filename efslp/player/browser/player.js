// The timeline: asks the server for frames, and plays those it has. It does no learning.

const TOP_PACE = 30; // frames a second at normal speed
const PATIENCE_MS = 10_000; // before a request is taken for lost

class Player {
  constructor(root) {
    this.root = root;
    this.lanes = [];
    this.closing = new AbortController();
    const { signal } = this.closing;
    const step = (by) => () => this.seek(this.position + by);
    const [toStart, toEnd] = [() => this.seek(0), () => this.skipToEnd()];
    const toggle = () => this.toggle();

    this.part("play").onclick = toggle;
    this.part("back").onclick = step(-1);
    this.part("forward").onclick = step(1);
    this.part("restart").onclick = toStart;
    this.part("end").onclick = toEnd;
    this.part("stop").onclick = () => this.stop();
    this.part("scrubber").oninput = (event) => this.seek(+event.target.value);
    this.part("picture").onclick = () => {
      const theme = { ...this.theme, zoom: 2 };
      this.draw(theme);
      downloadSnapshot(this.lanes, this.part("clock").value, theme);
      this.stale = true;
    };
    const keys = {
      " ": toggle,
      ArrowLeft: step(-1),
      ArrowRight: step(1),
      Home: toStart,
      End: toEnd,
    };
    listenForKeys(root, keys, signal);
    this.requests = new Requests(root, signal);

    root.onpointermove = root.onpointerdown = (event) => this.point(event);
    root.onpointerleave = () => this.point(null);
    this.part("lanes").onclick = (event) => {
      const { click } = this.spotAt(event);
      if (click) this.host.setTriggerValue("click", click);
    };
    const refit = () => (this.fitted = false);
    addEventListener("resize", refit, { signal });
    this.resizes = new ResizeObserver(refit);
    this.resizes.observe(root);
    this.timer = requestAnimationFrame((now) => this.tick(now));
  }

  part(name) {
    return this.root.querySelector(`.${name}`);
  }

  close() {
    this.closing.abort();
    this.resizes.disconnect();
    cancelAnimationFrame(this.timer);
  }

  get length() {
    return Math.max(0, ...this.lanes.map((lane) => lane.frames.length));
  }

  // Replies may repeat or go missing, so each says where its frames belong.
  receive(host) {
    this.host = host;
    const reply = host.data;
    const fresh = reply.run !== this.run;
    if (fresh) Object.assign(this, { run: reply.run, lanes: [], stopping: false });
    if (reply.scene && !this.lanes.length)
      this.begin({ ...reply.scene, clickable: reply.clickable });
    const known = this.length;
    if (reply.first <= known) {
      for (const moment of reply.moments.slice(known - reply.first)) {
        JSON.parse(moment).forEach((frame, i) => frame && this.lanes[i].add(frame));
      }
    }
    this.complete = !reply.training && this.length === reply.length;
    this.part("stop").hidden = !reply.training;
    this.part("stop").textContent = `Stop at epoch ${whole(reply.epoch)}`;
    if (!this.complete && (fresh || reply.ticket === this.ticket)) this.ask();
    this.fitted = false;
  }

  ask() {
    this.ticket = Math.random();
    this.askedAt = performance.now();
    const { run, length: have, stopping: stop, ticket } = this;
    this.requests.send(this.host, { run, have, stop, ticket });
  }

  begin(scene) {
    this.scene = scene;
    this.part("lanes").replaceChildren();
    this.root.classList.toggle("race", scene.lanes.length > 1);
    this.lanes = scene.lanes.map((lane) => new Lane(this.part("lanes"), scene, lane));
    Object.assign(this, { position: 0, furthest: 0, due: 0.6, playing: true, following: false });
  }

  // Take the rest of the window, if that is enough.
  fit() {
    this.theme = readTheme(this.root);
    const scrolled = document.querySelector("[data-testid=stMain]")?.scrollTop ?? 0;
    const room = innerHeight - this.root.getBoundingClientRect().top - scrolled - 16;
    this.root.style.setProperty("--height", `${room < 380 ? 480 : Math.min(room, 820)}px`);
    this.fitted = this.stale = true;
  }

  seek(position) {
    position = Math.max(0, Math.min(position, this.length - 1));
    Object.assign(this, { position, playing: false, following: false, stale: true });
  }

  skipToEnd() {
    Object.assign(this, { playing: true, following: true, stale: true });
  }

  toggle() {
    if (!this.playing && this.complete && this.position === this.length - 1) this.position = 0;
    Object.assign(this, { playing: !this.playing, following: false, stale: true });
  }

  stop() {
    this.stopping = true;
    this.skipToEnd();
    this.ask();
  }

  tick(now) {
    this.timer = requestAnimationFrame((next) => this.tick(next));
    const elapsed = Math.min(0.25, (now - (this.then ?? now)) / 1000);
    this.then = now;
    if (!this.complete && now - this.askedAt > PATIENCE_MS) this.ask();
    if (!this.length || !this.root.offsetWidth) return; // nothing yet, or in a hidden tab
    if (!this.fitted) this.fit();
    if (this.playing) this.advance(elapsed);
    if (this.stale) this.draw();
  }

  advance(seconds) {
    // A small benchmark starts slowly enough to follow each pattern, and gathers pace.
    const pace = this.scene.slow ? clamp(this.position / 3, 2, TOP_PACE) : TOP_PACE;
    this.due += seconds * pace * this.part("speed").value;
    const last = this.length - 1;
    const position = this.following ? last : Math.min(last, this.position + Math.floor(this.due));
    this.due %= 1;
    this.playing = !(this.complete && position === last);
    this.stale ||= position !== this.position || !this.playing;
    this.position = position;
  }

  draw(theme = this.theme) {
    this.stale = false;
    const { position, lanes, root } = this;
    this.furthest = Math.max(this.furthest, position);
    const leader = lanes.reduce((a, b) => (b.frames.at(-1).epoch > a.frames.at(-1).epoch ? b : a));
    const span = Math.max(1, Math.ceil(leader.frameAt(this.furthest).epoch));
    for (const lane of lanes) lane.showStatus(position);
    for (const lane of lanes) lane.draw(position, span, theme);

    const { clock } = leader.frameAt(position);
    this.part("clock").value = clock;
    Object.assign(this.part("scrubber"), {
      max: this.length - 1,
      value: position,
      ariaValueText: clock,
    });
    this.part("play").ariaLabel = this.playing ? "Pause" : "Play";
    root.classList.toggle("playing", this.playing);
    Object.assign(root.dataset, { run: this.run, frame: position });
    this.point(this.pointer);
  }

  spotAt({ clientX, clientY }) {
    for (const { canvas, pen } of this.lanes.flatMap((lane) => lane.panels)) {
      const { x, y } = canvas.getBoundingClientRect();
      const spot = pen?.spotAt(clientX - x, clientY - y);
      if (spot?.tip) return spot;
    }
    return {};
  }

  point(pointer) {
    this.pointer = pointer;
    const { tip, click } = pointer ? this.spotAt(pointer) : {};
    const label = Object.assign(this.part("tip"), { hidden: !tip, textContent: tip ?? "" });
    this.part("lanes").style.cursor = click ? "pointer" : "";
    if (!tip) return;
    const { x, y, width } = this.root.getBoundingClientRect();
    label.style.left = `${clamp(pointer.clientX - x + 12, 0, width - label.offsetWidth)}px`;
    label.style.top = `${pointer.clientY - y - label.offsetHeight - 10}px`;
  }
}

const players = new WeakMap();

// Streamlit calls this with each reply and each change of theme.
export default function (host) {
  const root = host.parentElement.querySelector(".player");
  if (!players.has(root)) players.set(root, new Player(root));
  // Streamlit would dim the player whenever a reply is slow.
  host.parentElement.host
    .closest("[data-testid=stElementContainer]")
    ?.style.setProperty("opacity", 1);
  players.get(root).receive(host);
  return () => players.get(root).close();
}
