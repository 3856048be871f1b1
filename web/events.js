// The events of src/platform/web/page.hpp, which wait here for the game's next frame.
/* exported Events, Kind */

const Kind = {
  key: 0, button: 1, mouse: 2, wheel: 3, action: 4, pad: 5, padButton: 6, padAxis: 7, blur: 8, hidden: 9, fullScreen: 10,
  keyCharacter: 11, touch: 12, drag: 13, lift: 14, text: 15, composing: 16, editKey: 17, stick: 18, usesTouch: 19,
};

class Events {
  constructor() {
    /** @type {number[][]} */
    this.waiting = [];
    /** One for each event that has a text. @type {Uint8Array[]} */
    this.texts = [];
  }

  /** @param {number} kind @param {number[]} values */
  push(kind, ...values) {
    this.waiting.push([kind, ...values]);
  }

  /** @param {number} kind @param {string} text @param {number[]} values */
  pushText(kind, text, ...values) {
    const bytes = new TextEncoder().encode(text.slice(0, 1 << 16)); // far more than a tick takes
    this.texts.push(bytes);
    this.push(kind, bytes.length, ...values);
  }
}
