// The sticks and buttons on a touch screen. The game says which, and they are placed here.
/* global Kind, controlRoom, isPhone, overlaps, placeControl, pointerEvents */
/* exported TouchControls */

/** @typedef {{ action: string, label: string, at?: { x: number, y: number }, size: number }} ControlDef */

const stickNames = ["left stick", "right stick"];

/** The page's own button. No action has this name, for none is empty. @type {ControlDef} */
const fullScreenControl = { action: "", label: "Full screen", size: 1 };

/** Its look, its size and its corner, unless the game says otherwise. @param {string} action */
function usualControl(action) {
  if (stickNames.includes(action)) return { look: "stick", width: 128, height: 128, at: { x: stickNames.indexOf(action), y: 1 } };
  if (action === "") return { look: "full-screen", width: 44, height: 44, at: { x: 1, y: 0 } };
  if (/^(back|previous_tab)$/.test(action)) return { look: "pill", width: 68, height: 44, at: { x: 0, y: 0 } };
  if (/^(start|next_tab)$/.test(action)) return { look: "pill", width: 68, height: 44, at: { x: 1, y: 0 } };
  return { look: "round", width: 68, height: 68, at: { x: 1, y: 1 } };
}

/** One stick or button, and the finger on it. */
class Control {
  /** @param {ControlDef} def @param {Events} events */
  constructor(def, events) {
    this.def = def;
    this.events = events;
    this.usual = usualControl(def.action);
    this.element = Object.assign(document.createElement("div"), { className: this.usual.look, role: "button", ariaLabel: def.label });
    this.element.dataset.action = def.action;
    if (/round|pill/.test(this.usual.look)) this.element.textContent = def.label;
    /** Where it is while nothing needs that part of the picture. @type {Box | undefined} */
    this.home = undefined;
    /** With the box that it landed in, which counts even if the control moves away. @type {{ id: number, box: DOMRect } | undefined} */
    this.finger = undefined;
    /** @type {string[]} */
    this.held = [];
    this.element.addEventListener("pointerdown", ({ pointerId }) => {
      this.finger ??= { id: pointerId, box: this.element.getBoundingClientRect() };
    });
  }

  /** @param {PointerEvent} event */
  onPointer({ type, pointerId, clientX, clientY }) {
    if (pointerId !== this.finger?.id) return;
    if (type === "pointerup" || type === "pointercancel") return this.release();
    this.element.classList.add("held");
    if (!stickNames.includes(this.def.action)) return this.hold(this.def === fullScreenControl ? [] : [this.def.action]);
    const { left, top, width } = this.finger.box;
    this.tilt((2 * (clientX - left)) / width - 1, (2 * (clientY - top)) / width - 1);
  }

  release() {
    if (!this.finger) return;
    this.finger = undefined;
    this.element.classList.remove("held");
    if (stickNames.includes(this.def.action)) this.tilt(0, 0);
    this.hold([]);
  }

  /** In radii from the middle. @param {number} x @param {number} y */
  tilt(x, y) {
    const [deadZone, fullTilt] = [0.2, 0.6];
    const length = Math.hypot(x, y);
    const gain = length < deadZone ? 0 : 1 / Math.max(length, fullTilt);
    const stick = stickNames.indexOf(this.def.action);
    this.events.push(Kind.stick, stick, Math.round(1000 * x * gain), Math.round(1000 * y * gain));
    this.element.style.setProperty("--tilt", `${55 * x * gain}% ${55 * y * gain}%`);
    const lean = Math.max(deadZone, Math.abs(x) / 2, Math.abs(y) / 2);
    const ways = Object.entries({ left: -x, right: x, up: -y, down: y }).filter(([, amount]) => stick === 0 && amount > lean);
    this.hold(ways.map(([way]) => way));
  }

  /** @param {string[]} actions */
  hold(actions) {
    for (const action of this.held) if (!actions.includes(action)) this.events.pushText(Kind.action, action, 0);
    for (const action of actions) if (!this.held.includes(action)) this.events.pushText(Kind.action, action, 1);
    this.held = actions;
  }

  /** @param {Box} box */
  moveTo({ x, y, width, height }) {
    const longestWord = Math.max(...this.def.label.split(" ").map((word) => word.length));
    const fontSize = Math.max(Math.min(width / 4, (1.3 * width) / longestWord), 9);
    Object.assign(this.element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px`, fontSize: `${fontSize}px` });
  }
}

class TouchControls {
  /** @param {HTMLElement} panel @param {Events} events @param {Display} display */
  constructor(panel, events, display) {
    this.panel = panel;
    this.events = events;
    this.display = display;
    /** All that have ever been shown, by action. @type {Map<string, Control>} */
    this.all = new Map();
    /** The oldest first, so that none gives up its place to a newcomer. @type {Control[]} */
    this.shown = [];
    /** In the canvas's pixels. @type {Box[]} */
    this.keptClear = [];

    this.setInUse(isPhone()); // so that a game is laid out for a finger before the first touch
    addEventListener("pointerdown", ({ pointerType, target }) => {
      if (pointerType === "touch") this.setInUse(true);
      else if (pointerType === "mouse" && target === display.canvas) this.setInUse(false);
    });
    for (const type of pointerEvents) addEventListener(type, (event) => this.all.forEach((control) => control.onPointer(event)));
    addEventListener("blur", () => this.all.forEach((control) => control.release()));
    this.controlFor(fullScreenControl).element.addEventListener("click", () => display.setFullScreen(!document.fullscreenElement));
  }

  /** They are put away while the player uses another device. @param {boolean} isInUse */
  setInUse(isInUse) {
    this.panel.hidden = !isInUse;
    if (isInUse) this.events.push(Kind.usesTouch);
  }

  /** @param {ControlDef} def */
  controlFor(def) {
    const control = this.all.get(def.action) ?? new Control(def, this.events);
    this.all.set(def.action, control);
    return control;
  }

  /** @param {ControlDef[]} defs @param {Box[]} keptClear */
  show(defs, keptClear) {
    const wanted = [...(document.fullscreenEnabled ? [fullScreenControl] : []), ...defs].map((def) => this.controlFor(def));
    const added = wanted.filter((control) => !this.shown.includes(control));
    for (const control of this.shown) if (!wanted.includes(control)) control.element.remove();
    this.panel.append(...added.map((control) => control.element));
    added.sort((a, b) => Number(!a.def.at) - Number(!b.def.at)); // the game's own places come first
    this.shown = [...this.shown.filter((control) => wanted.includes(control)), ...added];
    this.keptClear = keptClear;
    this.place();
  }

  /** For when the screen has changed. */
  placeAfresh() {
    for (const control of this.all.values()) control.home = undefined;
    this.place();
  }

  place() {
    const apart = (/** @type {Box} */ { x, y, width, height }) => ({ x: x - 6, y: y - 6, width: width + 12, height: height + 12 });
    /** @type {Map<Control, Box>} */
    const taken = new Map();
    for (const control of this.shown) {
      const { home } = control;
      const others = [...taken.values()];
      if (!home || others.some((box) => overlaps(box, home))) control.home = this.findPlace(control, others) ?? this.findPlace(control, []);
      if (control.home) taken.set(control, apart(control.home));
    }
    const clear = this.keptClear.map((area) => this.display.onScreen(area));
    for (const control of this.shown) {
      const { home } = control;
      if (!home) continue;
      const others = [...taken].flatMap(([other, box]) => (other === control ? [] : [box]));
      // Where the whole screen is needed, it is better to cover some than to leave no way out.
      const box = (clear.some((area) => overlaps(area, home)) && this.findPlace(control, [...others, ...clear])) || home;
      taken.set(control, apart(box));
      control.moveTo(box);
    }
  }

  /** Off the picture if it fits there, even a little smaller. @param {Control} control @param {Box[]} obstacles */
  findPlace({ def, usual }, obstacles) {
    const { picture, screen } = this.display;
    const room = def === fullScreenControl ? screen : controlRoom(picture, screen);
    for (const [within, avoided] of /** @type {[Box, Box[]][]} */ ([[room, [...obstacles, picture]], [screen, obstacles]])) {
      for (const share of [1, 0.85, 0.76, 0.7]) {
        const size = { width: usual.width * def.size * share, height: usual.height * def.size * share };
        const box = placeControl(size, def.at ?? usual.at, within, avoided);
        if (box) return box;
      }
    }
    return undefined;
  }
}
