/* global ask, CHANGED */
// Sends photos a few at a time, so that the server never holds many originals.

const BATCH_BYTES = 40 * 2 ** 20;

// It outlives the component, so that an upload goes on after a change of page.
const upload = (globalThis.efslpUpload ??= {
  waiting: [], // of { name, file }
  unsent: [],
  done: 0,
  total: 0,
  notes: [],
  page: "",
  view: null, // the uploader that is on the page: { data, root, rerun }
});

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function draw() {
  const { root } = upload.view;
  root.querySelector(".progress").hidden = !upload.total;
  Object.assign(root.querySelector("progress"), { max: upload.total || 1, value: upload.done });
  root.querySelector("[role=status]").textContent =
    `Read ${upload.done.toLocaleString("en")} of ${upload.total.toLocaleString("en")}`;
  root.querySelector(".notes").hidden = !upload.notes.length;
  root.querySelector("[data-retry]").hidden = !upload.unsent.length;
  const item = (textContent) => Object.assign(document.createElement("li"), { textContent });
  root.querySelector("ul").replaceChildren(...upload.notes.map(item));
}

/** Of a folder, only the images are taken, as `efslp read` does. */
function receive(entries) {
  const { suffixes } = upload.view.data;
  const shown = entries.filter(({ name }) => !name.includes("/."));
  const wanted = ({ name }) =>
    !name.includes("/") || suffixes.includes(name.split(".").at(-1).toLowerCase());
  const images = shown.filter(wanted);
  if (images.some(({ name }) => name.includes("/"))) {
    images.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  }
  const others = shown.length - images.length;
  upload.notes = others ? [`Passed over ${counted(others, "file")} without an image's suffix.`] : [];
  if (!images.length) upload.notes.push("No image was found.");
  const idle = !upload.total;
  upload.waiting = upload.waiting.concat(images);
  upload.unsent = [];
  upload.total += images.length;
  draw();
  if (idle && images.length) sendAll();
}

/** The first batches are small, so that the first results come at once. */
function nextBatch() {
  const { atOnce, mostBytes } = upload.view.data;
  const most = Math.min(atOnce, 1 + 3 * upload.done);
  let bytes = 0;
  const count = upload.waiting.slice(0, most).findIndex(({ file }, index) => {
    bytes += file.size > mostBytes ? 0 : file.size;
    return index > 0 && bytes > BATCH_BYTES;
  });
  return upload.waiting.splice(0, count < 0 ? most : count);
}

async function sendAll() {
  const keepOpen = (event) => event.preventDefault();
  addEventListener("beforeunload", keepOpen);
  let [choose, known] = [true, 0];
  while (upload.waiting.length) {
    const [batch, { token, mostBytes }] = [nextBatch(), upload.view.data];
    const files = batch.map(({ name, file }) => [name, file.size]);
    const contents = batch.map(({ file }) => file).filter((file) => file.size <= mostBytes);
    try {
      const answer = await ask(token, "add", { files, total: upload.total, choose }, contents);
      upload.notes.push(...answer.errors);
      upload.done += batch.length;
      known += answer.known;
      if (choose && answer.errors.length < batch.length) {
        choose = false;
        if (upload.waiting.length) upload.view.rerun();
      }
      dispatchEvent(new Event(CHANGED));
    } catch (error) {
      upload.unsent = batch.concat(upload.waiting.splice(0));
      upload.notes.unshift(`${error.message} Not read: ${counted(upload.unsent.length, "file")}.`);
    }
    draw();
  }
  if (known && upload.total > 1) upload.notes.push(`Already in the list: ${counted(known, "photo")}.`);
  upload.done = upload.total = 0;
  removeEventListener("beforeunload", keepOpen);
  draw();
  upload.view.rerun();
}

/** A dropped file, or all the files in and below a dropped folder. */
async function filesOf(entry) {
  if (entry.isFile) {
    return [{ name: entry.fullPath.slice(1), file: await new Promise(entry.file.bind(entry)) }];
  }
  const [reader, found] = [entry.createReader(), []];
  for (let part; (part = await new Promise(reader.readEntries.bind(reader))).length; ) {
    found.push(...part);
  }
  return (await Promise.all(found.map(filesOf))).flat();
}

const named = (file) => ({ name: file.webkitRelativePath || file.name, file });

export default function ({ data, parentElement: root, setTriggerValue }) {
  const [drop, input] = [root.querySelector(".drop"), root.querySelector("input")];
  const rerun = () => drop.isConnected && setTriggerValue("uploaded", Date.now());
  if (upload.page !== location.pathname && !upload.unsent.length) upload.notes = [];
  Object.assign(upload, { view: { data, root, rerun }, page: location.pathname });

  for (const button of root.querySelectorAll("[data-pick]")) {
    button.onclick = () => {
      input.webkitdirectory = button.dataset.pick === "folder";
      input.click();
    };
  }
  input.onchange = () => {
    receive([...input.files].map(named));
    Object.assign(input, { value: "", webkitdirectory: false });
  };
  if (input.files.length) input.onchange(); // chosen before this script had loaded
  drop.ondragover = (event) => {
    event.preventDefault();
    drop.classList.add("over");
  };
  drop.ondragleave = () => drop.classList.remove("over");
  drop.ondrop = async (event) => {
    event.preventDefault();
    drop.classList.remove("over");
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesOf(entry) : named(item.getAsFile());
    });
    try {
      receive((await Promise.all(found)).flat());
    } catch (error) {
      upload.notes = [`The folder cannot be opened. ${error.message}`];
      draw();
    }
  };
  root.querySelector("[data-stop]").onclick = () => {
    upload.unsent = upload.unsent.concat(upload.waiting.splice(0));
    upload.notes = [`Stopped. Not read: ${counted(upload.unsent.length, "file")}.`];
  };
  root.querySelector("[data-retry]").onclick = () => receive(upload.unsent);
  root.querySelector("[data-dismiss]").onclick = () => {
    Object.assign(upload, { notes: [], unsent: [] });
    draw();
  };
  draw();
}
