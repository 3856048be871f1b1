// Where the picture and the touch controls go. All is in CSS pixels.
/* exported controlRoom, overlaps, placeControl, placePicture */

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

/** The least and the best height for controls below the picture. */
const roomBelow = { least: 120, best: 260 };
/** The least widths for a stick and for buttons beside it. */
const roomBeside = { left: 95, right: 53 };

/** @param {Box} a @param {Box} b */
const overlaps = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/**
 * As large as fits, with its corner on one of the screen's own pixels. `scale` is in those.
 * @param {{ width: number, height: number }} size
 * @param {Box} screen
 * @param {{ density: number, isWhole: boolean, leavesRoom: boolean }} how
 */
function placePicture(size, screen, { density, isWhole, leavesRoom }) {
  const most = Math.min(screen.width / size.width, screen.height / size.height) * density;
  const scale = most >= 1 && isWhole ? Math.floor(most + 1e-6) : most;
  const [width, height] = [(size.width * scale) / density, (size.height * scale) / density];
  const spare = screen.height - height;
  const above = leavesRoom && spare >= roomBelow.least ? Math.max(spare - roomBelow.best, 0) / 2 : spare / 2;
  // Most phones have room for both on their sides, if the picture is a little off the middle.
  const spareWidth = screen.width - width;
  const hasRoomBeside = leavesRoom && spareWidth >= roomBeside.left + roomBeside.right;
  const left = Math.max(spareWidth / 2, hasRoomBeside ? roomBeside.left : 0);
  const snapped = (/** @type {number} */ length) => Math.floor(length * density + 1e-6) / density;
  return { x: screen.x + snapped(left), y: screen.y + snapped(above), width, height, scale };
}

/** What is below the picture, if that is enough, or else the whole screen. @param {Box} picture @param {Box} screen */
function controlRoom(picture, screen) {
  const y = picture.y + picture.height;
  const height = screen.y + screen.height - y;
  return height >= roomBelow.least - 1 ? { ...screen, y, height } : screen;
}

/**
 * The place in `room` that is nearest to `at`, which is in shares of the room, and clear of all obstacles. It is never further to
 * the side than a thumb would follow.
 * @param {{ width: number, height: number }} size
 * @param {{ x: number, y: number }} at
 * @param {Box} room
 * @param {Box[]} obstacles
 * @returns {Box | undefined}
 */
function placeControl({ width, height }, at, room, obstacles) {
  const margin = 14;
  /** Along one axis, the best place lies where it is wanted or against something. */
  const stops = (/** @type {"x" | "y"} */ start, /** @type {"width" | "height"} */ extent, /** @type {number} */ length) => {
    const [first, last] = [room[start] + 2, room[start] + room[extent] - length - 2];
    const wanted = Math.max(Math.min(room[start] + at[start] * room[extent] - length / 2, last - margin), first + margin);
    const beside = obstacles.flatMap((box) => [box[start] - length - 2, box[start] + box[extent] + 2]);
    return { wanted, all: [wanted, first, last, ...beside].filter((place) => place >= first && place <= last) };
  };
  const [across, down] = [stops("x", "width", width), stops("y", "height", height)];
  const distance = (/** @type {Box} */ box) => Math.hypot(box.x - across.wanted, box.y - down.wanted);
  return across.all
    .filter((x) => Math.abs(x - across.wanted) <= room.width / 2)
    .flatMap((x) => down.all.map((y) => ({ x, y, width, height })))
    .sort((a, b) => distance(a) - distance(b))
    .find((box) => !obstacles.some((obstacle) => overlaps(box, obstacle)));
}
