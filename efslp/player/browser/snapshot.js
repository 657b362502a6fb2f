// The figures on show, with their captions and settings, as a PNG file or as a video.

const MARGIN = 12;
const LINE = 18;
// Every slide program plays the first. A browser that cannot make it makes the second.
const VIDEO_TYPES = { mp4: "video/mp4;codecs=avc1", webm: "video/webm" };

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// One canvas on which the panels are gathered, as they stand on the page.
export class Sheet {
  constructor(lanes, theme) {
    Object.assign(this, { lanes, theme, canvas: document.createElement("canvas") });
    const boxes = lanes.flatMap((lane) =>
      lane.panels.map(({ canvas }) => canvas.getBoundingClientRect()),
    );
    const left = Math.min(...boxes.map((box) => box.left)) - MARGIN;
    const top = lanes[0].status.getBoundingClientRect().top - 28;
    this.width = Math.max(...boxes.map((box) => box.right)) + MARGIN - left;
    this.footer = Math.max(...boxes.map((box) => box.bottom)) + MARGIN - top;
    // Taken once, so that scrolling does not shake a video.
    this.places = new Map();
    for (const part of lanes.flatMap((lane) => [
      lane.status,
      ...lane.panels.map((p) => p.canvas),
    ])) {
      const { x, y, width, height } = part.getBoundingClientRect();
      this.places.set(part, [x - left, y - top, width, height]);
    }
    const even = (length) => 2 * Math.ceil((theme.zoom * length) / 2); // as video encoders need
    this.canvas.width = even(this.width);
    this.canvas.height = even(this.footer + LINE * lanes.length + MARGIN / 2);
  }

  draw(clock) {
    const { lanes, theme, canvas } = this;
    const context = canvas.getContext("2d");
    context.setTransform(theme.zoom, 0, 0, theme.zoom, 0, 0);
    context.fillStyle = theme.paper;
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.fillStyle = theme.ink;
    context.font = `600 14px ${theme.font}`;
    context.fillText(clock, MARGIN, 22);
    for (const lane of lanes) {
      const [left, top, room] = this.places.get(lane.status);
      const status = lane.status.textContent.replace(lane.status.title, "").trim();
      context.fillText(status, left + 9, top + 18, room - 18);
      for (const panel of lane.panels) {
        const [x, y, width, height] = this.places.get(panel.canvas);
        const caption = [panel.title, panel.noteElement.textContent].filter(Boolean).join(" · ");
        context.fillText(caption, x, y - 5, width);
        context.drawImage(panel.canvas, x, y, width, height);
      }
    }
    context.font = `13px ${theme.font}`;
    lanes.forEach(({ lane }, i) => {
      context.fillText(lane.settings, MARGIN, this.footer + LINE * i + 10, this.width - 2 * MARGIN);
    });
  }

  savePicture() {
    this.canvas.toBlob((blob) => download(blob, "training.png"));
  }

  // Films the sheet from now on. Returns the function that ends the video and saves it.
  startVideo() {
    const [ending, mimeType] = Object.entries(VIDEO_TYPES).find(([, type]) =>
      MediaRecorder.isTypeSupported(type),
    );
    const options = { mimeType, videoBitsPerSecond: 6e6 };
    const recorder = new MediaRecorder(this.canvas.captureStream(30), options);
    recorder.ondataavailable = ({ data }) => download(data, `training.${ending}`);
    recorder.start();
    return () => recorder.stop();
  }
}
