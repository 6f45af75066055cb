// Draws what needs no timeline at once, and the rest when that has been unpacked.

async function drawPage() {
  drawSummary();
  if (report.timeline.spans.length === 0) {
    for (const part of document.querySelectorAll("nav, section")) part.hidden = true;
    return;
  }
  showPicture(report.picture, `Frame ${report.frames.worst_frame}`);

  const view = new View(await Timeline.unpack());
  connectControls(view);
  connectSummary(view);
  if (report.comparison) connectComparison(view);
  new Chart(view);
  connectSelection(view);
  connectTables(view, new Flames(view));
  connectSource(view);
}

drawPage().catch((error) => {
  byId("warnings").append(
    element("p", { className: "bad" }, `This browser cannot draw the page: ${error}`),
  );
});
