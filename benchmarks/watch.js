// Notes the time of each key press, and of each painted frame in which the picture changed.
(kind) => {
  const area = jupyterapp.shell.currentWidget.node.querySelector(".jp-OutputArea");
  const log = (window.log ??= { keys: [], frames: [] });
  let waiting = false;
  const changed = () => {
    if (waiting) return;
    waiting = true;
    // A message posted from an animation frame is delivered just after that frame is painted.
    requestAnimationFrame(() => {
      waiting = false;
      const channel = new MessageChannel();
      channel.port1.onmessage = () => log.frames.push(performance.now());
      channel.port2.postMessage(0);
    });
  };
  const watch = (node, callback = changed) =>
    new MutationObserver(callback).observe(node, { childList: true, subtree: true });

  area.addEventListener("keydown", (event) => log.keys.push(event.timeStamp), true);
  if (kind === "ours") {
    area.querySelectorAll(".linreg-layer").forEach((layer) => watch(layer.shadowRoot));
  } else if (kind === "floor") {
    watch(area.querySelector(".floor"));
  } else if (kind === "plotly") {
    area.querySelector(".js-plotly-plot").on("plotly_afterplot", changed);
  } else if (kind === "interact") {
    area.addEventListener("load", changed, true);
  } else {
    const original = (window.drawImage ??= CanvasRenderingContext2D.prototype.drawImage);
    CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
      original.apply(this, parts);
      changed();
    };
  }
};
