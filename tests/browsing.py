"""Finds what is wrong with a page in a browser: in its layout, and for a keyboard."""

WIDTHS = (375, 800, 1000, 1280)

FAULTS = """async () => {
  // The page answers a resize in the next frame.
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const faults = [], range = document.createRange(), width = document.documentElement.clientWidth;
  const boxes = document.querySelectorAll("html, body, body :not(svg, svg *, .stacked thead)");
  for (const one of boxes) {
    const scrolls = one.matches("html") || getComputedStyle(one).overflowX !== "visible";
    if (scrolls && one.scrollWidth > one.clientWidth + 1)
      faults.push(`scrolls or hides: ${one.outerHTML.slice(0, 80)}`);
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement;
    if (!text.data.trim() || parent.closest("script, select, title, .stacked thead")) continue;
    range.selectNode(text);
    const box = range.getBoundingClientRect(), cell = parent.closest("td, th, dd, .number, figure");
    const room = cell?.getBoundingClientRect() ?? { left: 0, right: width };
    if (box.width && (box.left < room.left - 1 || box.right > room.right + 1))
      faults.push(`out of its place: ${text.data.trim()}`);
    if (range.getClientRects().length < 2) continue;
    for (const word of text.data.matchAll(/\\d[\\d,.]*\\d|[\\p{L}\\p{N}]{2,}/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((line) => line.top)).size > 1)
        faults.push(`broken: ${word[0]}`);
    }
  }
  for (const cell of document.querySelectorAll(".stacked td:not(.name)"))
    if (getComputedStyle(cell, "::before").content.length < 3)
      faults.push(`unnamed: ${cell.innerText}`);
  return faults;
}"""


def faults(page, widths=WIDTHS):
    found = []
    for width in widths:
        page.set_viewport_size({"width": width, "height": 800})
        found += [f"{width} px, {fault}" for fault in page.evaluate(FAULTS)]
    return found


COVERED = """() => {
  const one = document.activeElement, [box] = one.getClientRects();
  if (one === document.body) return "";
  const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
  return one.contains(document.elementFromPoint(box.left + box.width / 2, y)) ? "" : one.outerHTML;
}"""


def hidden_from_the_keyboard(page, width):
    """The controls that something covers when Shift+Tab reaches them from just below the top."""
    page.set_viewport_size({"width": width, "height": 600})
    page.evaluate(FAULTS)
    page.locator("main :is(a, summary):visible").last.focus()
    covered = []
    while page.evaluate("Boolean(document.activeElement.closest('main'))"):
        page.evaluate("scrollBy(0, document.activeElement.getBoundingClientRect().top - 45)")
        page.keyboard.press("Shift+Tab")
        covered.append(page.evaluate(COVERED)[:80])
    assert len(covered) > 5
    return list(filter(None, covered))
