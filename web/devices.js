// Turns what the player does into the events of src/platform/web/page.hpp.
/* global TextField */
/* exported Devices */

const Kind = {
  key: 0, button: 1, mouse: 2, wheel: 3, action: 4, pad: 5, padButton: 6, padAxis: 7, blur: 8, hidden: 9,
  fullScreen: 10, keyCharacter: 11, touch: 12, drag: 13, lift: 14, text: 15, composing: 16, editKey: 17,
};

/** USB HID usages, by the `code` of a keyboard event. */
const keyCodes = (() => {
  /** @type {(prefix: string, each: Iterable<string | number>) => string[]} */
  const named = (prefix, each) => Array.from(each, (end) => prefix + end);
  const fromA = [
    ...named("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), ...named("Digit", "1234567890"),
    "Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equal", "BracketLeft", "BracketRight",
    "Backslash", "IntlHash", "Semicolon", "Quote", "Backquote", "Comma", "Period", "Slash", "CapsLock",
    ...named("F", [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]), "PrintScreen", "ScrollLock", "Pause",
    "Insert", "Home", "PageUp", "Delete", "End", "PageDown", ...named("Arrow", ["Right", "Left", "Down", "Up"]),
    "NumLock", ...named("Numpad", ["Divide", "Multiply", "Subtract", "Add", "Enter", ..."1234567890", "Decimal"]),
    "IntlBackslash",
  ];
  const modifiers = ["Left", "Right"].flatMap((side) => ["Control", "Shift", "Alt", "Meta"].map((key) => key + side));
  const codes = new Map(fromA.map((name, i) => [name, 4 + i]));
  modifiers.forEach((name, i) => codes.set(name, 224 + i));
  return codes;
})();

/** The engine's button for each of a standard gamepad's. The triggers, 6 and 7, go as axes. */
const padButtons = [0, 1, 2, 3, 9, 10, -1, -1, 4, 6, 7, 8, 11, 12, 13, 14, 5];

/** The default actions, in the order of their bits. */
const actionNames = ["left", "right", "up", "down", "jump", "action", "start"];

/** As `PadFamily` numbers them. A pad's id has its maker's USB number, or in Safari just its name. @param {string} id */
function padFamily(id) {
  if (/(^|vendor: )0?54c\b|dualshock|dualsense|playstation/i.test(id)) return 1;
  return /(^|vendor: )0?57e\b|joy-con|^pro controller/i.test(id) ? 2 : 0;
}

function presentPads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return []; // a page that holds this one may forbid them
  }
}

class Devices {
  /** @param {Display} display @param {HTMLElement} touchButtons @param {HTMLInputElement} input */
  constructor(display, touchButtons, input) {
    /** @type {number[][]} */
    this.events = [];
    /** One for each event that has a text. @type {Uint8Array[]} */
    this.texts = [];
    this.field = new TextField(input, display, {
      type: (text) => this.pushText(Kind.text, text),
      compose: (text) => this.pushText(Kind.composing, text),
      press: (key) => this.events.push([Kind.editKey, key]),
    });
    /** What each pad last said: its buttons, then its axes. @type {Map<number, number[]>} */
    this.pads = new Map();
    this.listenToKeys();
    this.listenToPointer(display);
    this.listenToTouch(touchButtons);
    addEventListener("blur", () => this.events.push([Kind.blur]));
    addEventListener("focus", () => this.readLayout());
    this.readLayout();
  }

  /** @param {number} kind @param {string} text */
  pushText(kind, text) {
    const bytes = new TextEncoder().encode(text.slice(0, 1 << 16)); // far more than a tick takes
    this.texts.push(bytes);
    this.events.push([kind, bytes.length]);
  }

  /** Where a browser does not tell, each key is learnt when it is first pressed. */
  readLayout() {
    navigator.keyboard?.getLayoutMap().then((layout) => layout.forEach((typed, key) => this.noteKey(key, typed)), () => {});
  }

  /** @param {string} key @param {string} typed */
  noteKey(key, typed) {
    const code = keyCodes.get(key);
    if (code !== undefined && typed.length === 1) this.events.push([Kind.keyCharacter, code, typed.charCodeAt(0)]);
  }

  /** @param {boolean} on */
  setFullScreen(on) {
    this.events.push([Kind.fullScreen, Number(on)]);
  }

  /** @param {number} index @param {number} low @param {number} high @param {number} seconds */
  static rumble(index, low, high, seconds) {
    const motors = presentPads().find((pad) => pad.index === index)?.vibrationActuator;
    motors?.playEffect("dual-rumble", { strongMagnitude: low, weakMagnitude: high, duration: seconds * 1000 }).catch(() => {});
  }

  /** @param {boolean} hidden */
  setHidden(hidden) {
    this.events.push([Kind.blur], [Kind.hidden, Number(hidden)]);
  }

  listenToKeys() {
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const code = keyCodes.get(event.code);
      if (code === undefined) return;
      // The browser keeps its shortcuts. Arrows and Space must not scroll a page that holds this one.
      if (!this.field.isOpen && !event.ctrlKey && !event.metaKey && !/^F\d/.test(event.code)) event.preventDefault();
      if (!event.shiftKey && !event.altKey && !event.getModifierState("AltGraph")) this.noteKey(event.code, event.key);
      if (!event.repeat) this.events.push([Kind.key, code, Number(event.type === "keydown")]);
    };
    addEventListener("keydown", onKey);
    addEventListener("keyup", onKey);
  }

  /** @param {Display} display */
  listenToPointer(display) {
    const { canvas } = display;
    /** The first on the canvas, though another may be on a button. @type {number | undefined} */
    let finger;
    /** @param {PointerEvent} event @param {number} x @param {number} y */
    const onFinger = ({ type, pointerId }, x, y) => {
      if (type === "pointerdown") finger ??= pointerId;
      if (pointerId !== finger) return;
      // One that the system takes away leaves the canvas first, so that it chooses nothing.
      this.events.push(type === "pointercancel" ? [Kind.drag, -1, -1] : [type === "pointerdown" ? Kind.touch : Kind.drag, x, y]);
      if (type === "pointerdown" || type === "pointermove") return;
      this.events.push([Kind.lift]);
      finger = undefined;
    };
    /** @param {PointerEvent} event */
    const onPointer = (event) => {
      const box = canvas.getBoundingClientRect();
      const x = Math.floor(((event.clientX - box.left) * display.size.width) / box.width);
      const y = Math.floor(((event.clientY - box.top) * display.size.height) / box.height);
      if (event.type === "pointerdown") this.field.commit();
      if (event.pointerType === "touch") return onFinger(event, x, y);
      this.events.push([Kind.mouse, x, y]);
      // Left, middle and right. A second button comes as a move, so all are read each time.
      [1, 4, 2].forEach((bit, button) => this.events.push([Kind.button, button, event.buttons & bit]));
      if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    };
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      canvas.addEventListener(type, onPointer);
    }
    addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.events.push([Kind.wheel, -Math.sign(event.deltaY)]);
    });
  }

  /** @param {HTMLElement} panel */
  listenToTouch(panel) {
    panel.hidden = !matchMedia("(pointer: coarse)").matches;
    if (!panel.hidden) this.events.push([Kind.lift]); // so that a game is laid out for a finger before the first touch
    addEventListener("touchstart", () => (panel.hidden = false));
    for (const button of panel.querySelectorAll("div")) {
      /** @param {PointerEvent} event */
      const onTouch = (event) => {
        if (event.type === "pointerdown") this.field.commit();
        const box = button.getBoundingClientRect();
        const x = (event.clientX - box.left) / box.width - 0.5;
        const y = (event.clientY - box.top) / box.height - 0.5;
        const lean = Math.max(0.1, Math.abs(x) / 2, Math.abs(y) / 2);
        const wanted = button.id === "steer"
          ? { left: x < -lean, right: x > lean, up: y < -lean, down: y > lean }
          : { [button.id]: true };
        for (const [name, on] of Object.entries(wanted)) {
          this.events.push([Kind.action, actionNames.indexOf(name), Number(on && event.buttons !== 0)]);
        }
        if (event.type === "pointerdown") button.setPointerCapture(event.pointerId);
      };
      for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
        button.addEventListener(type, onTouch);
      }
    }
  }

  /** Pads send no events of their own, so this is called in each frame. */
  pollPads() {
    const present = presentPads();
    for (const index of this.pads.keys()) {
      if (present.some((pad) => pad.index === index)) continue;
      this.pads.delete(index);
      this.events.push([Kind.pad, index, 0]);
    }
    for (const pad of present) {
      const before = this.pads.get(pad.index);
      if (!before) this.events.push([Kind.pad, pad.index, 1, padFamily(pad.id)]);
      const axes = [0, 1, 2, 3].map((i) => pad.axes[i]).concat(pad.buttons[6]?.value, pad.buttons[7]?.value);
      const now = [
        ...padButtons.map((_, i) => Number(pad.buttons[i]?.pressed ?? false)),
        ...axes.map((value) => Math.round((value ?? 0) * 1000)),
      ];
      now.forEach((value, i) => {
        if (value === (before?.[i] ?? 0) || padButtons[i] === -1) return;
        if (i < padButtons.length) this.events.push([Kind.padButton, pad.index, padButtons[i], value]);
        else this.events.push([Kind.padAxis, pad.index, i - padButtons.length, value]);
      });
      this.pads.set(pad.index, now);
    }
  }
}
