// The mouse, its wheel, and a finger on the picture.
/* global Kind */
/* exported Pointer, pointerEvents */

const pointerEvents = /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"]);

class Pointer {
  /** @param {Events} events @param {Display} display */
  constructor(events, display) {
    this.events = events;
    this.display = display;
    /** The first on the canvas, though another may be on a button. @type {number | undefined} */
    this.finger = undefined;
    /** What a trackpad has scrolled since the last notch, in pixels. */
    this.scrolled = 0;

    for (const type of pointerEvents) display.canvas.addEventListener(type, (event) => this.onPointer(event));
    display.canvas.addEventListener("wheel", (event) => this.onWheel(event));
    addEventListener("contextmenu", (event) => event.target instanceof HTMLAnchorElement || event.preventDefault());
  }

  /** @param {PointerEvent} event */
  onPointer(event) {
    const { canvas, size } = this.display;
    const box = canvas.getBoundingClientRect();
    const x = Math.floor(((event.clientX - box.left) * size.width) / box.width);
    const y = Math.floor(((event.clientY - box.top) * size.height) / box.height);
    if (event.pointerType === "touch") return this.onFinger(event, x, y);
    this.events.push(Kind.mouse, x, y);
    // Left, middle and right. A second button comes as a move, so all are read each time.
    [1, 4, 2].forEach((bit, button) => this.events.push(Kind.button, button, event.buttons & bit));
    if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event @param {number} x @param {number} y */
  onFinger({ type, pointerId }, x, y) {
    if (type === "pointerdown") this.finger ??= pointerId;
    if (pointerId !== this.finger) return;
    // One that the system takes away leaves the canvas first, so that it chooses nothing.
    if (type === "pointercancel") this.events.push(Kind.drag, -1, -1);
    else this.events.push(type === "pointerdown" ? Kind.touch : Kind.drag, x, y);
    if (type === "pointerdown" || type === "pointermove") return;
    this.events.push(Kind.lift);
    this.finger = undefined;
  }

  /** A wheel's notch is one event of 3 lines or of 50 to 140 px. A trackpad sends many small ones. @param {WheelEvent} event */
  onWheel(event) {
    event.preventDefault();
    const notch = 100;
    const pixels = -event.deltaY * [1, notch / 3, notch][event.deltaMode];
    const isWheel = Math.abs(pixels) >= notch / 2 || event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL;
    if (isWheel || pixels * this.scrolled < 0) this.scrolled = 0;
    this.scrolled += isWheel ? Math.sign(pixels) * notch * Math.max(Math.round(Math.abs(pixels) / 110), 1) : pixels;
    const notches = Math.trunc(this.scrolled / notch);
    this.scrolled -= notches * notch;
    if (notches !== 0) this.events.push(Kind.wheel, notches);
  }
}
