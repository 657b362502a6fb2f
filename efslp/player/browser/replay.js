// A run's frames, as far as they have arrived. efslp/player/run_view.py says what is in one.

// An array is kept as it came, and made into numbers only when drawn, so a long run stays small.
function unpacked({ shape, numbers, bytes, bits, scale }) {
  if (numbers) return { shape, values: Float64Array.from(numbers) };
  const text = atob(bytes ?? bits);
  const values = new Float32Array(shape.reduce((a, b) => a * b));
  for (let i = 0; i < values.length; i++) {
    values[i] = bits
      ? (text.charCodeAt(i >> 3) >> (7 - (i & 7))) & 1
      : ((text.charCodeAt(i) << 24) >> 24) * scale;
  }
  return { shape, values };
}

// The same JSON, with each packed array in it as {shape, values}.
export function opened(json) {
  if (json === null || typeof json !== "object") return json;
  if (Array.isArray(json)) return json.map(opened);
  if (json.numbers || json.bytes || json.bits) return unpacked(json);
  return Object.fromEntries(Object.entries(json).map(([name, part]) => [name, opened(part)]));
}

export function rowOf(matrix, row) {
  const columns = matrix.shape[1];
  return matrix.values.subarray(row * columns, (row + 1) * columns);
}

export class Replay {
  constructor(id, scene) {
    this.id = id;
    this.scene = opened(scene);
    this.lanes = scene.lanes.map(() => []); // the frames of each racer
    this.complete = false;
  }

  get length() {
    return Math.max(...this.lanes.map((frames) => frames.length));
  }

  // A moment has a frame for each lane, or null for one that has ended.
  add(moment) {
    moment.forEach((frame, lane) => frame && this.lanes[lane].push(frame));
  }
}
