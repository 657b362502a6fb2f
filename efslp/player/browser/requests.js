// Sends requests for frames without swallowing what the user does elsewhere on the page.
//
// Streamlit sends all changes of one instant as one message. If ours is among them, it reruns only
// the player, and a changed setting goes unseen. So we keep quiet while the user acts, and have the
// whole page rerun if they acted just as we spoke.

const QUIET_MS = 350; // a slider sends its value 200 ms after it is let go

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
    const wait = this.quietUntil - performance.now();
    if (wait > 0) {
      this.timer = setTimeout(() => this.send(host, request), wait);
      return;
    }
    host.setStateValue("request", request);
    this.speaking = true;
    setTimeout(() => {
      if (this.collided) host.setTriggerValue("collision", true);
      this.speaking = this.collided = false;
    });
  }
}
