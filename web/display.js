// Shows the game's frames in the window, or on the full screen.
/* global placePicture */
/* exported Display, isPhone */

/** Or a tablet. */
const isPhone = () => matchMedia("(pointer: coarse)").matches;

class Display {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} safeArea covers what no notch or rounded corner does, whatever size the canvas has
   * @param {{ onFit(): void, onFullScreen(on: boolean): void }} listener hears what the player or the browser decides
   */
  constructor(canvas, safeArea, listener) {
    this.canvas = canvas;
    this.safeArea = safeArea;
    this.listener = listener;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    /** Of the game's canvas. The element has more pixels while it shows planes. */
    this.size = { width: 1, height: 1 };
    /** The screen's own pixels to each of those. */
    this.scale = 1;
    this.density = devicePixelRatio;
    /** The safe area, and the canvas in it. @type {Box} */
    this.screen = { x: 0, y: 0, width: 1, height: 1 };
    this.picture = this.screen;
    this.fitted = false;
    this.framesShown = 0;
    /** Each plane has its own, so that none waits for the one before to be drawn. @type {CanvasRenderingContext2D[]} */
    this.planes = [];
    this.planesLoaded = 0;
    this.wantsFullScreen = false;

    new ResizeObserver(() => this.fit()).observe(safeArea);
    document.addEventListener("fullscreenchange", () => listener.onFullScreen((this.wantsFullScreen = Boolean(document.fullscreenElement))));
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

  fit() {
    const { x, y, width, height } = this.safeArea.getBoundingClientRect();
    this.screen = { x, y, width, height };
    this.density = devicePixelRatio;
    // A phone's pixels are too small to see, and its screen is too small to waste.
    const how = { density: this.density, isWhole: !this.fitted && !isPhone(), leavesRoom: isPhone() };
    const { scale, ...box } = placePicture(this.size, this.screen, how);
    this.scale = scale;
    this.picture = box;
    Object.assign(this.canvas.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` });
    this.chooseFilter();
    this.listener.onFit();
  }

  /** No event tells of another density, as on another monitor, nor of a notch that changes sides. So each frame looks. */
  followScreen() {
    if (this.density !== devicePixelRatio || this.screen.x !== this.safeArea.getBoundingClientRect().x) this.fit();
  }

  /** Filtered down from the next whole scale, pixels look equal and stay sharp. */
  chooseFilter() {
    this.canvas.style.imageRendering = this.canvas.width > this.size.width * this.scale + 1e-3 ? "auto" : "";
  }

  /** @param {Box} area of the canvas */
  onScreen({ x, y, width, height }) {
    const scale = this.picture.width / this.size.width;
    return { x: this.picture.x + x * scale, y: this.picture.y + y * scale, width: width * scale, height: height * scale };
  }

  /** @param {boolean} fitted */
  setFitted(fitted) {
    this.fitted = fitted;
    this.fit();
  }

  /** @param {boolean} on */
  setFullScreen(on) {
    this.wantsFullScreen = on && document.fullscreenEnabled;
    if (on && !this.wantsFullScreen) this.listener.onFullScreen(false);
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
    if (this.canvas.width === width && this.canvas.height === height) return;
    Object.assign(this.canvas, { width, height });
    this.chooseFilter();
  }

  /** @param {ImageData} frame */
  showFrame(frame) {
    this.resize(1);
    this.context.putImageData(frame, 0, 0);
    ++this.framesShown;
  }

  beginPlanes() {
    const scale = Math.max(Math.ceil(this.scale - 1e-6), 1);
    this.resize(scale);
    this.context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    this.planesLoaded = 0;
    ++this.framesShown;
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
