// What is wrong with the slide on screen, measured in the window's pixels and without the slides' own code.
() => {
  const slide = [...document.querySelectorAll("[data-slide]")].find((slide) => slide.checkVisibility());
  const least = (22 * innerHeight) / 1080;
  const faults = [];
  const words = [];
  const isOutside = (box, frame) =>
    box.left < frame.left - 1 ||
    box.top < frame.top - 1 ||
    box.right > frame.right + 1 ||
    box.bottom > frame.bottom + 1;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);

  function magnification(element) {
    if (element.getScreenCTM) return Math.hypot(element.getScreenCTM().a, element.getScreenCTM().b);
    const frame = element.closest(".instrument") ?? slide;
    return frame.getBoundingClientRect().width / frame.offsetWidth;
  }

  // A list that scrolls, or a name that ends in an ellipsis, shows only a part of its text.
  function drawnPart(box, element) {
    if (!element.parentElement.closest(".instrument")) return box;
    if (getComputedStyle(element).overflow !== "visible") {
      const { top, bottom, right } = element.getBoundingClientRect();
      const isSeen = box.y + box.height / 2 > top && box.y + box.height / 2 < bottom;
      box = new DOMRect(
        box.x,
        box.y,
        isSeen ? Math.max(0, Math.min(box.right, right) - box.x) : 0,
        box.height,
      );
    }
    return drawnPart(box, element.parentElement);
  }

  const walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: parent, data } = walker.currentNode;
    if (!data.replace(/[\s\u2061-\u2064]/g, "") || parent.closest(".unseen, option, textarea")) continue;
    const range = document.createRange();
    range.selectNodeContents(walker.currentNode);
    const boxes = [...range.getClientRects()].map((box) => drawnPart(box, parent)).filter((box) => box.width);
    if (!boxes.length || getComputedStyle(parent).visibility !== "visible") continue;
    const size = magnification(parent) * parseFloat(getComputedStyle(parent).fontSize);
    if (size < least - 0.05) faults.push(`${((22 * size) / least).toFixed(1)} px: ${data}`);
    for (const box of boxes) {
      const frame = parent.closest(".instrument")?.getBoundingClientRect() ?? screen;
      if (isOutside(box, frame)) faults.push(`sticks out: ${data}`);
      const cell = parent.closest(".cells > *")?.getBoundingClientRect();
      if (cell && box.width > cell.width + 1) faults.push(`wider than its cell: ${data}`);
      if (!parent.closest("math, .slanted")) words.push({ data, box, size, node: walker.currentNode });
    }
  }
  words.forEach((one, index) => {
    for (const other of words.slice(index + 1)) {
      const across = Math.min(one.box.right, other.box.right) - Math.max(one.box.left, other.box.left);
      const down = Math.min(one.box.bottom, other.box.bottom) - Math.max(one.box.top, other.box.top);
      // A line's box is taller than its letters.
      if (one.node !== other.node && across > 0.15 * one.size && down > 0.45 * Math.max(one.size, other.size))
        faults.push(`${one.data} lies on ${other.data}`);
    }
  });
  for (const part of slide.querySelectorAll(".instrument, img, canvas, table, pre, select, input")) {
    if (!part.checkVisibility() || !drawnPart(part.getBoundingClientRect(), part).width) continue;
    const frame = part.parentElement.closest(".instrument")?.getBoundingClientRect() ?? screen;
    if (isOutside(part.getBoundingClientRect(), frame)) faults.push(`overflows: ${part.localName}`);
  }
  const figure = slide.querySelector(".instrument")?.getBoundingClientRect();
  const share = figure && (figure.width * figure.height) / (innerWidth * innerHeight);
  if (share < 0.4 && figure.width < 0.85 * innerWidth) faults.push(`the figure fills ${share.toFixed(2)}`);
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
  return [...new Set(faults)].slice(0, 4).map((fault) => `slide ${slide.dataset.slide}: ${fault}`);
};
