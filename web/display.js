// Shows the game's frames in the window, or on the full screen.
/* exported Display */

class Display {
  /** @param {HTMLCanvasElement} canvas @param {(on: boolean) => void} onFullScreen hears what the player or the browser decides */
  constructor(canvas, onFullScreen) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    /** Of the game's canvas. The element has more pixels while it shows planes. */
    this.size = { width: 1, height: 1 };
    /** The screen's own pixels to each of those. */
    this.scale = 1;
    this.fitted = false;
    /** Each plane has its own, so that none waits for the one before to be drawn. @type {CanvasRenderingContext2D[]} */
    this.planes = [];
    this.planesLoaded = 0;
    this.wantsFullScreen = false;
    this.onFullScreen = onFullScreen;

    addEventListener("resize", () => this.fit());
    document.addEventListener("fullscreenchange", () => onFullScreen((this.wantsFullScreen = Boolean(document.fullscreenElement))));
    // A browser allows it only just after a key or a click.
    for (const type of ["keydown", "pointerup"]) addEventListener(type, () => this.followFullScreen());
  }

  /** @param {number} width @param {number} height */
  open(width, height) {
    this.size = { width, height };
    this.resize(1);
    this.canvas.hidden = false;
    this.fit();
  }

  /** Centres the canvas, as large as the scaling allows. */
  fit() {
    const { width, height } = this.size;
    const { style } = this.canvas;
    const density = devicePixelRatio;
    const most = Math.min(innerWidth / width, innerHeight / height) * density;
    const scale = (this.scale = most >= 1 && !this.fitted ? Math.floor(most + 1e-6) : most);
    style.width = `${(width * scale) / density}px`;
    style.height = `${(height * scale) / density}px`;
    style.left = `${Math.floor((innerWidth * density - width * scale) / 2) / density}px`;
    style.top = `${Math.floor((innerHeight * density - height * scale) / 2) / density}px`;
    // Filtered down from the next whole scale, pixels look equal and stay sharp.
    style.imageRendering = this.fitted ? "auto" : "";
  }

  /** @param {boolean} fitted */
  setFitted(fitted) {
    this.fitted = fitted;
    this.fit();
  }

  /** @param {boolean} on */
  setFullScreen(on) {
    this.wantsFullScreen = on && document.fullscreenEnabled;
    if (on && !this.wantsFullScreen) this.onFullScreen(false);
    this.followFullScreen();
  }

  followFullScreen() {
    if (this.wantsFullScreen === Boolean(document.fullscreenElement)) return;
    if (this.wantsFullScreen && navigator.userActivation?.isActive === false) return;
    const change = this.wantsFullScreen ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    change.catch(() => {}); // the next key or click tries again
  }

  /** @param {number} scale */
  resize(scale) {
    const width = this.size.width * scale;
    const height = this.size.height * scale;
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
  }

  /** @param {ImageData} frame */
  showFrame(frame) {
    this.resize(1);
    this.context.putImageData(frame, 0, 0);
  }

  beginPlanes() {
    const scale = Math.max(Math.ceil(this.scale - 1e-6), 1);
    this.resize(scale);
    this.context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    this.planesLoaded = 0;
    return scale;
  }

  /** @param {ImageData} pixels @param {boolean} isFiltered */
  loadPlane(pixels, isFiltered) {
    const plane = (this.planes[this.planesLoaded++] ??= /** @type {CanvasRenderingContext2D} */ (
      document.createElement("canvas").getContext("2d")));
    const { canvas } = plane;
    if (canvas.width < pixels.width) canvas.width = pixels.width;
    if (canvas.height < pixels.height) canvas.height = pixels.height;
    plane.clearRect(0, 0, pixels.width + 1, pixels.height + 1); // a filter reads a pixel further
    plane.putImageData(pixels, 0, 0);
    this.context.imageSmoothingEnabled = isFiltered;
  }

  /** @param {Int32Array} areas of the plane that was last loaded, and then of the canvas */
  drawPiece([x, y, width, height, toX, toY, toWidth, toHeight]) {
    this.context.drawImage(this.planes[this.planesLoaded - 1].canvas, x, y, width, height, toX, toY, toWidth, toHeight);
  }
}
