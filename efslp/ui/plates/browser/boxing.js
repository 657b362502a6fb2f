// The whole photo in a dialog, on which a plate can be boxed by hand.

const SMALLEST_BOX = 6; // pixels on the screen; less is a click

function rectangle([x, y, width, height], className) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", "rect");
  for (const [name, value] of Object.entries({ x, y, width, height, class: className })) {
    shape.setAttribute(name, value);
  }
  return shape;
}

/** Resolves to [x, y, w, h] in the photo's own pixels, or to null if the dialog is closed. */
export async function drawBox(dialog, photo, jpeg) {
  const [image, sheet] = [dialog.querySelector("img"), dialog.querySelector("svg")];
  const [width, height] = photo.size;
  const boxes = photo.rows.filter((row) => row.box).map((row) => rectangle(row.box, "read"));
  sheet.setAttribute("viewBox", `0 0 ${width} ${height}`);
  sheet.replaceChildren(...boxes);
  dialog.style.setProperty("--aspect", width / height);
  image.src = URL.createObjectURL(jpeg);
  await image.decode();

  const within = (share) => Math.min(Math.max(share, 0), 1);
  const place = ({ clientX, clientY }) => {
    const frame = sheet.getBoundingClientRect();
    const across = within((clientX - frame.x) / frame.width);
    return [across * width, within((clientY - frame.y) / frame.height) * height];
  };
  let [start, result] = [null, null];
  const dragged = (event) => {
    const [[x0, y0], [x1, y1]] = [start, place(event)];
    return [Math.min(x0, x1), Math.min(y0, y1), Math.abs(x1 - x0), Math.abs(y1 - y0)];
  };
  sheet.onpointerdown = (event) => {
    start = place(event);
    sheet.setPointerCapture(event.pointerId);
  };
  sheet.onpointermove = (event) => {
    if (start) sheet.replaceChildren(...boxes, rectangle(dragged(event), "drawn"));
  };
  sheet.onpointerup = (event) => {
    const box = start && dragged(event);
    start = null;
    if (box && Math.min(box[2], box[3]) >= (SMALLEST_BOX * width) / sheet.clientWidth) {
      result = box;
      dialog.close();
    }
  };
  dialog.querySelector("button").onclick = () => dialog.close();
  dialog.showModal();
  await new Promise((resolve) => (dialog.onclose = resolve));
  URL.revokeObjectURL(image.src);
  return result;
}
