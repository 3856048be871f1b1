// Shares the keys between the game and the browser.
/* global Kind */
/* exported Keys */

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

class Keys {
  /** @param {Events} events @param {TextField} field */
  constructor(events, field) {
    this.events = events;
    this.field = field;
    /** The codes of those that do something in the game. @type {Set<number>} */
    this.bound = new Set();
    /** While it is false, they are all the browser's. */
    this.isListening = false;
    this.holdsBoundControl = false;

    addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("keyup", (event) => this.onKey(event));
    addEventListener("focus", () => this.readLayout());
    addEventListener("blur", () => (this.holdsBoundControl = false));
    // No page can keep Ctrl+W, which a player who crouches and walks will press. It can have the browser ask first.
    addEventListener("beforeunload", (event) => this.holdsBoundControl && event.preventDefault());
    this.readLayout();
  }

  /** Where a browser does not tell, each key is learnt when it is first pressed. */
  readLayout() {
    navigator.keyboard?.getLayoutMap().then((layout) => layout.forEach((typed, key) => this.noteKey(key, typed)), () => {});
  }

  /** @param {string} key @param {string} typed */
  noteKey(key, typed) {
    const code = keyCodes.get(key);
    if (code !== undefined && typed.length === 1) this.events.push(Kind.keyCharacter, code, typed.charCodeAt(0));
  }

  /** @param {string[]} keys */
  bindsAny(...keys) {
    return keys.some((key) => this.bound.has(keyCodes.get(key) ?? 0));
  }

  /**
   * The browser keeps its shortcuts, but for those whose keys the game has bound, and Shift+Tab always leads out. What it keeps
   * never reaches the game, so a player cannot bind F5.
   * @param {KeyboardEvent} event
   */
  isBrowsers({ code, ctrlKey, altKey, metaKey, shiftKey }) {
    if (/^(Control|Alt|Meta|Shift)/.test(code)) return false;
    if (code === "Tab" && shiftKey) return true;
    const held = Object.entries({ Control: ctrlKey, Alt: altKey, Meta: metaKey }).filter(([, isHeld]) => isHeld);
    if (held.some(([name]) => !this.bindsAny(`${name}Left`, `${name}Right`))) return true;
    return (held.length > 0 || /^(F\d+|Tab)$/.test(code)) && !this.bindsAny(code);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const code = keyCodes.get(event.code);
    const isDown = event.type === "keydown";
    this.holdsBoundControl = this.isListening && event.ctrlKey && this.bindsAny("ControlLeft", "ControlRight");
    if (code === undefined || !this.isListening) return;
    if (!event.shiftKey && !event.altKey && !event.getModifierState("AltGraph")) this.noteKey(event.code, event.key);
    const isBrowsers = this.isBrowsers(event);
    if (!isBrowsers && !this.field.isOpen) event.preventDefault(); // or arrows and Space would scroll a page that holds this one
    if (!event.repeat && !(isBrowsers && isDown)) this.events.push(Kind.key, code, Number(isDown));
  }
}
