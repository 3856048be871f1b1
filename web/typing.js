// Typed text. An unseen <input> lies over the game's field, since only that brings up an input method or a phone's keyboard.
/* exported TextField */

/** In the order of `EditKey`, from 1. */
const editKeys = ["Backspace", "Delete", "ArrowLeft", "ArrowRight", "Home", "End", "Enter", "Escape", "Tab", "BackTab", "ArrowUp", "ArrowDown"];

/** Android's keyboards name no keys, so a Backspace shows only if there is something for it to delete. */
const filler = "\u200b";
const fillerCount = 32;

class TextField {
  /**
   * @param {HTMLInputElement} input
   * @param {Display} display
   * @param {{ type(text: string): void, compose(text: string): void, press(key: number): void }} game
   */
  constructor(input, display, game) {
    this.input = input;
    this.display = display;
    this.game = game;
    /** In the canvas's pixels. @type {Box | undefined} */
    this.place = undefined;
    /** What the game has been told of the input's value. */
    this.told = { fillers: 0, characters: /** @type {string[]} */ ([]), composing: "" };
    this.composing = "";
    /** A key that is still held from before, such as the one that opened the field, must not repeat into it. @type {Set<string>} */
    this.pressedSinceOpen = new Set();
    this.wasTapped = false;
    this.resetTimer = 0;

    addEventListener("keydown", (event) => this.isOpen && this.onKey(event));
    addEventListener("click", (event) => this.isOpen && this.onClick(event));
    addEventListener("mousedown", (event) => this.isOpen && event.preventDefault()); // which would take the focus
    addEventListener("pointerdown", () => this.commit(), { capture: true });
    input.addEventListener("compositionupdate", (event) => (this.composing = event.data));
    input.addEventListener("compositionend", () => {
      this.composing = "";
      this.tellChanges();
    });
    input.addEventListener("input", () => this.tellChanges());
    input.addEventListener("paste", (event) => {
      event.preventDefault();
      this.commit();
      game.type(event.clipboardData?.getData("text/plain") ?? "");
    });
    // The text and the caret are the game's, so there is nothing here to undo or select.
    input.addEventListener("beforeinput", (event) => event.inputType.startsWith("history") && event.preventDefault());
    input.addEventListener("select", () => {
      if (!this.composing && input.selectionStart !== input.selectionEnd) input.selectionStart = input.value.length;
    });
  }

  get isOpen() {
    return this.place !== undefined;
  }

  /** @param {TextField["place"]} place none to close it */
  setPlace(place) {
    const wasOpen = this.isOpen;
    this.place = place;
    this.fit();
    if (this.isOpen === wasOpen) return;
    this.reset();
    this.pressedSinceOpen.clear();
    this.wasTapped = false;
    this.input.hidden = !place;
    if (place) this.input.focus();
    else this.input.blur();
  }

  fit() {
    if (!this.place) return;
    const { size } = this.display;
    /** @type {(value: number, most: number) => number} */
    const within = (value, most) => Math.max(Math.min(value, most), 0);
    // A browser would scroll to a field that is off the page.
    const x = within(this.place.x, size.width - 1);
    const y = within(this.place.y, size.height - 1);
    const [width, height] = [within(this.place.width, size.width - x) || 1, within(this.place.height, size.height - y) || 1];
    const box = this.display.onScreen({ x, y, width, height });
    Object.assign(this.input.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    this.input.focus();
    if (!event.repeat) this.pressedSinceOpen.add(event.code);
    if (!this.pressedSinceOpen.has(event.code)) return event.preventDefault();
    if (event.keyCode === 229) return; // an input method has taken it
    const key = editKeys.indexOf(event.key === "Tab" && event.shiftKey ? "BackTab" : event.key) + 1;
    if (key === 0 || event.altKey || event.isComposing) return;
    event.preventDefault();
    this.commit();
    this.reset();
    this.game.press(key);
  }

  /**
   * A phone may show its keyboard only for a focus during a tap, and the game asks a tick after that. So the next tap tries
   * again, as does each on the field, for a player who has put the keyboard away.
   * @param {MouseEvent} event
   */
  onClick({ clientX: x, clientY: y }) {
    const box = this.input.getBoundingClientRect();
    if (!this.wasTapped || (x >= box.left && x < box.right && y >= box.top && y < box.bottom)) this.input.blur();
    this.wasTapped = true;
    this.input.focus();
  }

  /** Ends a composition, which on a phone is the whole of the last word, before a tap can leave the field. */
  commit() {
    if (!this.composing) return;
    this.composing = "";
    this.tellChanges();
    this.reset();
  }

  /** Turns whatever has happened to the value into backspaces, text and a composition. */
  tellChanges() {
    if (!this.isOpen) return;
    const { game, told } = this;
    const parts = this.input.value.split(filler);
    const text = parts.join("");
    const composing = this.composing.replaceAll(filler, "");
    const characters = [...(text.endsWith(composing) ? text.slice(0, text.length - composing.length) : told.characters)];
    let same = 0;
    while (same < characters.length && characters[same] === told.characters[same]) ++same;
    const deleted = told.characters.length - same + Math.max(told.fillers - (parts.length - 1), 0);

    if (told.composing) game.compose("");
    for (let i = 0; i < deleted; ++i) game.press(editKeys.indexOf("Backspace") + 1);
    if (same < characters.length) game.type(characters.slice(same).join(""));
    if (composing) game.compose(composing);
    this.told = { fillers: parts.length - 1, characters, composing };

    // Only in a pause, since an input method may begin the next syllable as it ends one.
    clearTimeout(this.resetTimer);
    if (!composing) this.resetTimer = setTimeout(() => this.composing || this.reset(), this.told.fillers > 0 ? 300 : 0);
  }

  reset() {
    this.composing = "";
    this.told = { fillers: fillerCount, characters: [], composing: "" };
    this.input.value = filler.repeat(fillerCount);
  }
}
