// The figures on show, with their captions, as a PNG file.

function downloadSnapshot(lanes, clock, theme) {
  const places = lanes.flatMap((lane) =>
    lane.panels.map(({ canvas }) => canvas.getBoundingClientRect()),
  );
  const left = Math.min(...places.map((place) => place.left)) - 12;
  const top = lanes[0].status.getBoundingClientRect().top - 28;
  const sheet = document.createElement("canvas");
  sheet.width = theme.zoom * (Math.max(...places.map((place) => place.right)) + 12 - left);
  sheet.height = theme.zoom * (Math.max(...places.map((place) => place.bottom)) + 12 - top);
  const context = sheet.getContext("2d");
  context.fillStyle = theme.paper;
  context.fillRect(0, 0, sheet.width, sheet.height);
  context.scale(theme.zoom, theme.zoom);
  context.translate(-left, -top);
  context.fillStyle = theme.ink;
  context.font = `600 14px ${theme.font}`;
  context.fillText(clock, left + 12, top + 22);

  for (const lane of lanes) {
    const status = lane.status.getBoundingClientRect();
    const headline = lane.headline.textContent || lane.detail.textContent.trim();
    context.fillText(headline, status.x + 9, status.y + 18, status.width - 18);
    for (const { canvas, title, noteElement } of lane.panels) {
      const { x, y, width, height } = canvas.getBoundingClientRect();
      context.fillText(
        [title, noteElement.textContent].filter(Boolean).join(" · "),
        x,
        y - 5,
        width,
      );
      context.drawImage(canvas, x, y, width, height);
    }
  }
  const link = { href: sheet.toDataURL(), download: "training.png" };
  Object.assign(document.createElement("a"), link).click();
}
