// The player in the dashboard: it asks Streamlit for frames, and sends it clicks on the data.

import { whole } from "./pen.js";
import { Player } from "./player.js";
import { Replay } from "./replay.js";

const PATIENCE_MS = 10_000; // before a request is taken for lost
const QUIET_MS = 350; // a slider sends its value 200 ms after it is let go
const SETTLING_MS = 120; // for the widgets to take the values that a page's run gave them

const SCRIPT_RUNS = "[data-test-script-state=running], [data-test-script-state=rerunRequested]";

// Sends requests for frames without swallowing what the user does elsewhere on the page.
//
// Streamlit sends all changes of one instant as one message. If ours is among them, it reruns only
// the player, and a changed setting goes unseen. So we keep quiet while the user acts, and have the
// whole page rerun if they acted just as we spoke. A message also carries every widget's value, so
// we keep quiet while the page runs: a lesson may be setting new ones.
class Requests {
  constructor(root, signal) {
    Object.assign(this, { quietUntil: 0, speaking: false, collided: false });
    const onInput = (event) => {
      if (event.defaultPrevented || event.composedPath().includes(root)) return;
      this.quietUntil = performance.now() + QUIET_MS;
      this.collided ||= this.speaking;
    };
    for (const type of ["pointerdown", "pointerup", "keydown", "input"]) {
      document.addEventListener(type, onInput, { capture: true, signal });
    }
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  send(host, request) {
    clearTimeout(this.timer);
    if (performance.now() < this.quietUntil || document.querySelector(SCRIPT_RUNS)) {
      this.timer = setTimeout(() => this.send(host, request), 15);
      return;
    }
    if (this.isNewRun) {
      this.isNewRun = false;
      this.timer = setTimeout(() => this.send(host, request), SETTLING_MS);
      return;
    }
    host.setStateValue("request", request);
    this.speaking = this.unanswered = true;
    this.timer = setTimeout(() => this.send(host, { ...request, again: Date.now() }), PATIENCE_MS);
    setTimeout(() => {
      if (this.collided) host.setTriggerValue("collision", true);
      this.speaking = this.collided = false;
    });
  }

  cancel() {
    clearTimeout(this.timer);
  }
}

// Each player's latest replay. It outlasts a change of page, so coming back shows the run's end.
const replays = new Map();

class Connection {
  // `earlier` is the connection of a player that this one replaces.
  constructor(root, earlier) {
    this.player = new Player(root);
    this.requests = new Requests(root, this.player.closing.signal);
    this.clicks = earlier?.clicks ?? []; // that the server has not yet applied
    this.lastClick = earlier?.lastClick ?? 0;
    this.player.part("stop").onclick = () => {
      this.stopping = true;
      this.player.skipToEnd();
      this.ask();
    };
  }

  // Replies may repeat or go missing, so each says where its frames belong.
  receive(host) {
    this.host = host;
    const { player } = this;
    const reply = host.data;
    const fresh = reply.run !== this.run;
    if (fresh) Object.assign(this, { run: reply.run, replay: null, stopping: false });
    this.requests.isNewRun ||= fresh;
    if (!this.replay) this.begin(reply);

    const { replay } = this;
    if (replay && reply.first <= replay.length) {
      for (const moment of reply.moments.slice(replay.length - reply.first)) {
        replay.add(JSON.parse(moment));
      }
      replay.complete = !reply.training && replay.length === reply.length;
    }
    this.clicks = this.clicks.filter((click) => click.number > reply.lastClick);
    this.lastClick = Math.max(this.lastClick, reply.lastClick);

    player.part("stop").hidden = !reply.training;
    player.part("stop").textContent = `Stop at epoch ${whole(reply.epoch)}`;
    player.fitted = false;
    const answered = fresh || reply.ticket === this.ticket;
    const done = replay?.complete && !this.clicks.length;
    if (answered || done) this.requests.unanswered = false;
    if (done) this.requests.cancel();
    else if (answered) this.ask();
  }

  begin({ player: key, run, scene, clickable }) {
    const seenBefore = replays.get(key)?.id === run;
    if (!seenBefore && !scene) return;
    if (!seenBefore) replays.set(key, new Replay(run, scene));
    this.replay = replays.get(key);
    this.player.show(this.replay, clickable ? (click) => this.click(click) : null);
    if (seenBefore) this.player.skipToEnd();
  }

  // Each request repeats the clicks not yet applied. Only one is under way at a time, because
  // Streamlit can take the player off the page when one run follows hard upon another.
  click(click) {
    this.clicks.push({ ...click, number: ++this.lastClick });
    if (!this.requests.unanswered) this.ask();
  }

  ask() {
    this.ticket = Math.random();
    const { run, stopping: stop, ticket, clicks } = this;
    this.requests.send(this.host, { run, have: this.replay?.length ?? 0, stop, ticket, clicks });
  }
}

const connections = new Map(); // by the player's key

// Streamlit calls this with each reply and each change of theme. It gets no cleanup function, which
// it would also call when one reply overtakes another. A player closes when it has left the page.
export default function (host) {
  const root = host.parentElement.querySelector(".player");
  const key = host.data.player;
  const earlier = connections.get(key);
  if (earlier?.player.root !== root || earlier.player.closing.signal.aborted) {
    connections.set(key, new Connection(root, earlier));
  }
  // Streamlit would dim the player whenever a reply is slow.
  host.parentElement.host
    .closest("[data-testid=stElementContainer]")
    ?.style.setProperty("opacity", 1);
  connections.get(key).receive(host);
}
