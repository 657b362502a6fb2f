// Shows the steps that Python drew. Pointing at a pixel outlines its window, and tallies the vote.

const element = (tag, properties = {}, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

export default function ({ data, parentElement }) {
  const figure = parentElement.querySelector(".figure");
  figure.innerHTML = data.html;
  const { votes } = data;
  const columns = votes?.columns.map((column) =>
    Object.fromEntries(Object.entries(column).map(([name, text]) => [name, atob(text)])),
  );
  const clear = () => figure.querySelectorAll(".window, .vote").forEach((mark) => mark.remove());

  figure.onpointermove = figure.onpointerdown = (event) => {
    clear();
    const image = event.target.closest("[data-column] img");
    if (!image || !columns) return;
    const { column } = image.parentElement.dataset;
    const pixel = pixelAt(image, event);
    for (const tile of figure.querySelectorAll(`[data-column="${column}"]`)) {
      tile.append(outline(pixel, votes.window));
    }
    place(figure, vote(columns[column], pixel, votes), event);
  };
  // A finger leaves as soon as it is lifted, and its vote should stay to be read.
  figure.onpointerleave = (event) => event.pointerType === "mouse" && clear();
  figure.onpointercancel = clear;
}

function pixelAt(image, { clientX, clientY }) {
  const box = image.getBoundingClientRect();
  const { naturalWidth: width, naturalHeight: height } = image;
  const index = (share, count) => Math.min(Math.max(Math.floor(share * count), 0), count - 1);
  const x = index((clientX - box.left) / box.width, width);
  return { x, y: index((clientY - box.top) / box.height, height), width, height };
}

function outline({ x, y, width, height }, size) {
  const reach = (size - 1) / 2;
  const percent = (pixels, whole) => `${(100 * pixels) / whole}%`;
  const mark = element("i", { className: "window" });
  Object.assign(mark.style, {
    left: percent(x - reach, width),
    top: percent(y - reach, height),
    width: percent(size, width),
    height: percent(size, height),
  });
  return mark;
}

function vote(column, { x, y, width, height }, { window: size, filter, greyPerLevel }) {
  const at = (name, across, down) => column[name].charCodeAt(down * width + across);
  const grid = element("div", { className: "grid" });
  grid.style.setProperty("--size", size);
  const counts = [];
  const reach = (size - 1) / 2;
  for (let down = y - reach; down <= y + reach; down++) {
    for (let across = x - reach; across <= x + reach; across++) {
      const cell = grid.appendChild(element("span"));
      if (across < 0 || down < 0 || across >= width || down >= height) continue;
      const grey = at("levels", across, down);
      const level = grey / greyPerLevel;
      counts[level] = (counts[level] ?? 0) + 1;
      cell.textContent = level;
      cell.style.background = `rgb(${grey} ${grey} ${grey})`;
      cell.style.color = grey < 128 ? "white" : "black";
      cell.classList.toggle("centre", across === x && down === y);
    }
  }
  const tally = counts.flatMap((count, level) => `${count} for ${level}`).join(", ");
  const result = Number((at("smoothed", x, y) / greyPerLevel).toFixed(2));
  const verdict = filter === "frequent" ? `${result} wins.` : `The ${filter} is ${result}.`;
  const edge = at("contour", x, y)
    ? "Then a neighbour differs, so it is on the contour."
    : "Then all its neighbours agree, so it is not on the contour.";
  const words = element("p", {}, `Votes: ${tally}. `, element("b", {}, verdict), ` ${edge}`);
  return element("div", { className: "vote", role: "status" }, grid, words);
}

function place(figure, note, { clientX, clientY }) {
  const gap = 28;
  const { width, height } = figure.appendChild(note).getBoundingClientRect();
  const left = clientX + gap + width < innerWidth ? clientX + gap : clientX - gap - width;
  const top = clientY + gap + height < innerHeight ? clientY + gap : clientY - gap - height;
  Object.assign(note.style, { left: `${Math.max(left, 4)}px`, top: `${Math.max(top, 4)}px` });
}
