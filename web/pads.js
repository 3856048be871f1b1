// Gamepads, with the browser's standard mapping or without.
/* global Kind */
/* exported Pads */

/**
 * Where a pad has what. `buttons` has the number of each of `Pad::a` to `Pad::right`, and `sticks` that of each of the engine's
 * first four axes. The triggers are buttons unless they are axes, and the d-pad is buttons unless it is a `hat` of one or two axes.
 * @typedef {{ buttons: number[], sticks: number[], triggers: number[], triggersAreAxes?: boolean, hat?: number[] }} PadLayout
 */

/** One that the browser does not know is told by how many buttons and axes it has. @param {Gamepad} pad @returns {PadLayout} */
function padLayout({ mapping, axes, buttons }) {
  const none = -1;
  if (mapping === "standard") return { buttons: [0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15], sticks: [0, 1, 2, 3], triggers: [6, 7] };
  // As Linux's drivers have Xbox and PlayStation pads.
  const linux = { sticks: [0, 1, 3, 4], triggers: [2, 5], triggersAreAxes: true, hat: [6, 7] };
  if (axes.length === 8 && buttons.length === 11) return { ...linux, buttons: [0, 1, 2, 3, 6, 8, 7, 9, 10, 4, 5] };
  if (axes.length === 8 && buttons.length === 13) return { ...linux, buttons: [0, 1, 3, 2, 8, 10, 9, 11, 12, 4, 5] };
  // Plain USB pads agree on all but their right sticks.
  const hat = axes.length === 10 ? [9] : axes.length >= 6 ? [axes.length - 2, axes.length - 1] : [];
  return { buttons: [0, 1, 2, 3, 8, none, 9, 10, 11, 4, 5], sticks: [0, 1, none, none], triggers: [6, 7], hat };
}

/** Up, down, left and right. @param {number[]} values */
function hatButtons(values) {
  const [x = 0, y = 0] = values;
  if (values.length !== 1) return [y < -0.5, y > 0.5, x < -0.5, x > 0.5];
  // One axis goes clockwise from -1, which is up, in eight steps. At rest it is past 1, and until it is first used 0.
  const step = (x + 1) * 3.5;
  const way = Math.abs(step - Math.round(step)) < 0.25 ? Math.round(step) : -1;
  return [[7, 0, 1], [3, 4, 5], [5, 6, 7], [1, 2, 3]].map((steps) => steps.includes(way));
}

/** As `PadFamily` numbers them. A pad's id has its maker's USB number, or in Safari just its name. @param {string} id */
function padFamily(id) {
  if (/(^|vendor: )0?54c\b|dualshock|dualsense|playstation/i.test(id)) return 1;
  return /(^|vendor: )0?57e\b|joy-con|^pro controller/i.test(id) ? 2 : 0;
}

function presentPads() {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.buttons.length ? [pad] : []));
  } catch {
    return []; // a page that holds this one may forbid them
  }
}

class Pads {
  /** @param {Events} events */
  constructor(events) {
    this.events = events;
    /**
     * What each last said, and those of its axes that have been seen at rest.
     * @type {Map<number, { buttons: boolean[], axes: number[], centred: Set<number> }>}
     */
    this.known = new Map();
  }

  /** @param {number} index @param {number} low @param {number} high @param {number} seconds */
  static rumble(index, low, high, seconds) {
    const motors = presentPads().find((pad) => pad.index === index)?.vibrationActuator;
    motors?.playEffect("dual-rumble", { strongMagnitude: low, weakMagnitude: high, duration: seconds * 1000 }).catch(() => {});
  }

  /** Pads send no events of their own, so this is called in each frame. True if a button has gone down. */
  poll() {
    const present = presentPads();
    for (const index of this.known.keys()) {
      if (present.some((pad) => pad.index === index)) continue;
      this.known.delete(index);
      this.events.push(Kind.pad, index, 0);
    }
    return present.map((pad) => this.read(pad)).includes(true);
  }

  /** @param {Gamepad} pad */
  read(pad) {
    if (!this.known.has(pad.index)) this.events.push(Kind.pad, pad.index, 1, padFamily(pad.id));
    const before = this.known.get(pad.index) ?? { buttons: [], axes: [], centred: new Set() };
    const { centred } = before;
    // On a pad that is not known, an axis that rests at one end is a pedal or a throttle, and must not steer.
    pad.axes.forEach((value, i) => (pad.mapping === "standard" || Math.abs(value) < 0.5) && centred.add(i));
    const axis = (/** @type {number} */ i) => (centred.has(i) ? pad.axes[i] ?? 0 : 0);

    const { hat, ...layout } = padLayout(pad);
    const buttons = layout.buttons.map((i) => pad.buttons[i]?.pressed ?? false);
    if (hat) buttons.push(...hatButtons(hat.length === 1 ? [pad.axes[hat[0]]] : hat.map(axis)));
    const triggers = layout.triggers.map((i) => (layout.triggersAreAxes ? Math.max(pad.axes[i], 0) : pad.buttons[i]?.value ?? 0));
    const axes = [...layout.sticks.map(axis), ...triggers].map((value) => Math.round(value * 1000));

    buttons.forEach((isDown, i) => isDown === (before.buttons[i] ?? false) || this.events.push(Kind.padButton, pad.index, i, Number(isDown)));
    axes.forEach((value, i) => value === (before.axes[i] ?? 0) || this.events.push(Kind.padAxis, pad.index, i, value));
    this.known.set(pad.index, { buttons, axes, centred });
    return buttons.some((isDown, i) => isDown && !before.buttons[i]);
  }
}
