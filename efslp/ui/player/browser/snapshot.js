// The figures on show, with their captions, as a PNG file.

function downloadSnapshot(area, lanes, clock, theme) {
  const origin = area.getBoundingClientRect();
  const [zoom, margin, heading] = [2, 12, 24];
  const sheet = document.createElement("canvas");
  sheet.width = zoom * (origin.width + 2 * margin);
  sheet.height = zoom * (origin.height + 2 * margin + heading);
  const context = sheet.getContext("2d");
  context.fillStyle = theme.paper;
  context.fillRect(0, 0, sheet.width, sheet.height);
  context.scale(zoom, zoom);
  context.translate(margin - origin.x, margin + heading - origin.y);
  context.fillStyle = theme.ink;
  context.font = `600 14px ${theme.font}`;
  context.fillText(clock, origin.x + 8, origin.y - 8);

  for (const lane of lanes) {
    const status = lane.status.getBoundingClientRect();
    context.fillText(lane.headline.textContent, status.x + 8, status.y + 18, status.width - 16);
    for (const { canvas, title, noteElement } of lane.panels) {
      const { x, y, width, height } = canvas.getBoundingClientRect();
      context.fillText(`${title}  ${noteElement.textContent}`, x, y - 5, width);
      context.drawImage(canvas, x, y, width, height);
    }
  }
  Object.assign(document.createElement("a"), { href: sheet.toDataURL(), download: "training.png" }).click();
}
