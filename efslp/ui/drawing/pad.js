// A pad for mouse, pen or finger. It sends its strokes to Python whenever one ends.

const SIDE = 256;
const pads = new WeakMap();

// A double click on a class's Remove is one click.
function dropSecondClick(event) {
  if (event.detail > 1 && event.target.closest("[class*=st-key-remove-drawing]")) {
    event.stopPropagation();
  }
}

export default function ({ data, parentElement, setStateValue }) {
  window.addEventListener("click", dropSecondClick, { capture: true });
  const svg = parentElement.querySelector("svg");
  // A new sheet means that Python has cleared the pad. Otherwise our strokes are the newer ones.
  if (pads.get(parentElement)?.sheet !== data.sheet) {
    pads.set(parentElement, { ...structuredClone(data), pointer: null });
  }
  const pad = pads.get(parentElement);

  const draw = () => {
    // The first point comes twice, so that a tap leaves a dot.
    const lines = pad.strokes.map((stroke) => `M${stroke[0]}L${stroke.join(" ")}`);
    svg.querySelector("path").setAttribute("d", lines.join(""));
    svg.classList.toggle("sample", pad.isSample);
  };
  const isFull = () => pad.strokes.flat().length >= data.maxPoints;
  const place = (event) => {
    const box = svg.getBoundingClientRect();
    const shares = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    return shares.map((share) => Math.round(SIDE * Math.min(Math.max(share, 0), 1)));
  };

  svg.onpointerdown = (event) => {
    if (pad.pointer !== null || event.button !== 0 || isFull()) return;
    if (pad.isSample) Object.assign(pad, { strokes: [], isSample: false });
    svg.setPointerCapture((pad.pointer = event.pointerId));
    pad.strokes.push([place(event)]);
    draw();
  };
  svg.onpointermove = (event) => {
    if (event.pointerId !== pad.pointer || isFull()) return;
    const [stroke, [x, y]] = [pad.strokes.at(-1), place(event)];
    if (Math.hypot(x - stroke.at(-1)[0], y - stroke.at(-1)[1]) >= 2) stroke.push([x, y]);
    draw();
  };
  svg.onpointerup = svg.onpointercancel = (event) => {
    if (event.pointerId !== pad.pointer) return;
    pad.pointer = null;
    setStateValue("drawn", { sheet: pad.sheet, strokes: structuredClone(pad.strokes) });
  };
  draw();
}
