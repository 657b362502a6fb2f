/* global ask, CHANGED, drawBox */
// The review table. An edit sends one row and redraws one row, however long the table is.

const RETRY_MS = 2000;
const BLOCK_ROWS = 32;
const tables = new WeakMap();

class Table {
  version = 0;
  photos = new Map(); // by id, as the server last described each
  lines = new Map(); // by a row's id: its element, with .photo and .row
  toCheck = new Set();
  unread = 0;
  queue = Promise.resolve();

  constructor(root) {
    this.root = root;
    this.body = root.querySelector(".table");
    const on = (type, handle) =>
      this.body.addEventListener(type, (event) => handle(event, event.target.closest(".row")));
    // The second click of a double one would land on whatever has moved under the pointer.
    on("click", (event, line) => event.detail < 2 && this.act(event.target, line));
    on("keydown", (event, line) => event.target.matches("input") && this.press(event, line));
    on("focusout", (event, line) => event.target.matches("input") && this.saveIfEdited(line));
    on("focusin", (event) => event.target.select?.());
    // Streamlit cannot see that the keys go to a field, and would take some as its shortcuts.
    root.addEventListener("keydown", (event) => event.stopPropagation());
    this.find(".filter").onchange = ({ target }) =>
      this.body.classList.toggle("filtered", target.checked);
    const refresh = () =>
      this.body.isConnected ? this.refresh() : removeEventListener(CHANGED, refresh);
    addEventListener(CHANGED, refresh);
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  /** Keeps trying while the server is out of reach. Resolves to null if it refuses. */
  async ask(action, message) {
    for (;;) {
      try {
        const answer = await ask(this.data.token, action, message);
        this.find(".trouble").textContent = "";
        return answer;
      } catch (error) {
        const retrying = error.offline ? " Your edits are kept, and sent when it can." : "";
        this.find(".trouble").textContent = error.message + retrying;
        if (!error.offline) return null;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  /** Requests go one after another, so that an older answer never overwrites a newer one. */
  inTurn(job) {
    this.queue = this.queue.then(job).catch(reportError);
  }

  refresh() {
    if (this.refreshWaits) return;
    this.refreshWaits = true;
    this.inTurn(async () => {
      this.refreshWaits = false;
      const answer = await this.ask("changes", { since: this.version });
      if (!answer) return;
      const isFirst = !this.lines.size;
      if (answer.whole) {
        const current = new Set(answer.photos.map((photo) => photo.id));
        for (const id of this.photos.keys()) if (!current.has(id)) this.show({ id, rows: [] });
      }
      answer.photos.forEach((photo) => this.show(photo));
      Object.assign(this, { version: answer.version, unread: answer.unread });
      this.count();
      if (isFirst && matchMedia("(pointer: fine)").matches) {
        this.find(".row:not(.failed) input")?.focus({ preventScroll: true });
      }
      if (answer.unread && this.body.isConnected) this.refresh();
    });
  }

  /** A row stays where it first came, so that nothing jumps while it is being checked. */
  show(photo, after = null) {
    for (const row of photo.rows) {
      if (!this.lines.has(row.id)) {
        const line = this.find("template").content.firstElementChild.cloneNode(true);
        const group = photo.failed ? "failed" : row.doubtful ? "doubtful" : "rest";
        if (after) after.after(line);
        else this.append(line, group);
        this.lines.set(row.id, Object.assign(line, { unsent: 0 }));
      }
      const line = this.lines.get(row.id);
      if (!line.unsent) this.fill(line, photo, row);
    }
    for (const { id } of this.photos.get(photo.id)?.rows ?? []) {
      if (photo.rows.some((row) => row.id === id)) continue;
      const line = this.lines.get(id);
      this.lines.delete(id);
      this.toCheck.delete(line);
      line.remove();
    }
    if (photo.rows.length) this.photos.set(photo.id, photo);
    else this.photos.delete(photo.id);
  }

  /** Rows go in blocks, as the browser spends no time on a block that is out of sight. */
  append(line, group) {
    let block = [...this.body.children].findLast((each) => each.dataset.group === group);
    if (block.childElementCount >= BLOCK_ROWS) {
      block = block.insertAdjacentElement("afterend", block.cloneNode());
    }
    block.append(line);
    block.style.setProperty("--rows", block.childElementCount);
  }

  fill(line, photo, row) {
    const part = (selector) => line.querySelector(selector);
    const input = part("input");
    const isBeingTyped = line.row && input.value !== line.row.text;
    if (!isBeingTyped && input.value !== row.text) input.value = row.text;
    Object.assign(line, { photo, row });
    line.className = `row ${photo.failed ? "failed" : row.doubtful ? "doubtful" : row.status}`;
    this.toCheck[row.doubtful ? "add" : "delete"](line);
    if (row.picture && !part("img").src) part("img").src = row.picture;
    input.placeholder = "no plate";
    input.ariaLabel = `Text of ${photo.name}`;
    const status = row.status !== "read" ? row.status : row.doubtful ? "to check" : "sure";
    const confidence = row.status === "corrected" ? "" : row.confidence;
    part(".status").textContent = photo.failed ? "not read" : `${status} ${confidence}`.trim();
    part(".why").textContent =
      row.status === "corrected" ? `read as ${row.readAs || "no plate"}` : row.why;
    part(".file").textContent = part(".file").title = photo.name;
    part(".alternatives").replaceChildren(
      ...(row.doubtful ? row.alternatives : []).map((textContent) => {
        const button = Object.assign(document.createElement("button"), { textContent });
        button.dataset.do = "take";
        return button;
      }),
    );
  }

  count() {
    const [left, all] = [this.toCheck.size, this.lines.size].map((n) => n.toLocaleString("en"));
    const reading = this.unread ? `, ${this.unread.toLocaleString("en")} still to read` : "";
    this.find(".count").textContent = `${left} of ${all} left to check${reading}`;
  }

  /** `text` is "" for no plate, or null to take the check back. */
  save(line, text) {
    const { photo, row } = line;
    const shown = text ?? row.readAs;
    line.querySelector("input").value = shown;
    line.row = null;
    const status = text === null ? "read" : text === row.readAs ? "confirmed" : "corrected";
    this.fill(line, photo, { ...row, text: shown, status, doubtful: false });
    line.classList.add("unsent");
    line.unsent += 1;
    this.count();
    this.inTurn(async () => {
      const answer = await this.ask("check", { photo: photo.id, row: row.id, text });
      line.unsent -= 1;
      if (answer) this.show(answer);
      this.count();
    });
  }

  saveIfEdited(line) {
    const { value } = line.querySelector("input");
    // A change of window leaves the field in focus, perhaps in the middle of a word.
    if (value !== line.row.text && document.hasFocus()) this.save(line, value);
  }

  neighbour(line, forward) {
    const [step, end] = forward
      ? ["nextElementSibling", "firstElementChild"]
      : ["previousElementSibling", "lastElementChild"];
    const skipped = this.body.matches(".filtered") ? ":not(.doubtful)" : ".failed";
    for (let [group, next] = [line.parentElement, line[step]]; group; ) {
      if (!next) next = (group = group[step])?.[end];
      else if (next.matches(skipped)) next = next[step];
      else return next;
    }
    return null;
  }

  goTo(line) {
    line?.scrollIntoView({ block: "nearest" });
    line?.querySelector("input").focus({ preventScroll: true });
  }

  accept(line, text) {
    this.save(line, text);
    const isHidden = this.body.matches(".filtered");
    this.goTo(this.neighbour(line, true) ?? (isHidden ? this.neighbour(line, false) : line));
  }

  press(event, line) {
    const [{ key, target: input }, { row }] = [event, line];
    const isUntouched = input.selectionEnd - input.selectionStart === input.value.length;
    if (event.isComposing) return; // Hangul is typed through an input method.
    if (key === "Enter") {
      if (!event.repeat) this.accept(line, input.value);
    } else if (key === "ArrowDown" || key === "ArrowUp") {
      this.goTo(this.neighbour(line, key === "ArrowDown"));
    } else if (key === "Escape") {
      input.value = row.text;
      input.select();
    } else if (key === " " && isUntouched) {
      const texts = [row.readAs, ...row.alternatives];
      input.value = texts[(texts.indexOf(input.value) + 1) % texts.length];
      input.select();
    } else {
      return;
    }
    event.preventDefault();
  }

  async box(line) {
    const { id } = line.photo;
    const jpeg = await this.ask("whole", { photo: id });
    const dialog = this.find("dialog");
    const box = jpeg && !dialog.open && (await drawBox(dialog, line.photo, jpeg));
    if (!box) return;
    this.inTurn(async () => {
      const answer = await this.ask("box", { photo: id, box });
      if (!answer) return;
      this.show(answer, line);
      this.count();
      this.goTo(this.lines.get(answer.boxed));
    });
  }

  act(button, line) {
    const actions = {
      accept: () => this.accept(line, line.querySelector("input").value),
      take: () => this.accept(line, button.textContent),
      none: () => this.accept(line, ""),
      undo: () => this.save(line, null),
      whole: () => this.box(line),
      open: () => this.inTurn(() => this.tell("open", line.photo.id)),
      remove: () => this.inTurn(() => this.tell("remove", line.photo.id)),
    };
    actions[button.dataset.do]?.();
  }
}

export default function ({ data, parentElement: root, setTriggerValue }) {
  if (!tables.has(root)) tables.set(root, new Table(root));
  const table = tables.get(root);
  if (table.data?.token !== data.token) table.version = 0;
  Object.assign(table, { data, tell: setTriggerValue }).refresh();
}
