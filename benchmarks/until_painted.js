// Milliseconds from an input event to the end of that frame's style, layout and paint, thirty times over.
// The change is made at the start of a frame, as the browser does with real input, so no idle wait is counted.
async (root, change) => {
  Element.prototype.setPointerCapture = () => {};
  const times = [];
  for (let turn = 0; turn < 30; turn++) {
    await new Promise(requestAnimationFrame);
    const started = performance.now();
    change(root, turn);
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
    times.push(performance.now() - started);
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  return times;
};
