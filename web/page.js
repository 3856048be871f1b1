// Starts the game, and joins it to the window, the devices and the files.
/* global Devices, Display, Files, Speaker, startRuntime */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** The bytes in an element, which then gives up its text. @param {string} id */
function takeBytes(id) {
  const text = element(id).textContent ?? "";
  element(id).textContent = "";
  const bytes = new Uint8Array((text.length / 4) * 3);
  const step = 1 << 16;
  let size = 0;
  for (let at = 0; at < text.length; at += step) {
    const part = atob(text.slice(at, at + step));
    for (let i = 0; i < part.length; ++i) bytes[size++] = part.charCodeAt(i);
  }
  return bytes.subarray(0, size);
}

/** The gzipped bytes in an element. @param {string} id */
function unpack(id) {
  const packed = new Blob([takeBytes(id)]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

class Page {
  constructor() {
    const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
    /** @type {Display} */
    this.display = new Display(canvas, (on) => this.devices.setFullScreen(on));
    /** @type {Devices} */
    this.devices = new Devices(this.display, element("touch"), /** @type {HTMLInputElement} */ (element("typing")));
    this.speaker = new Speaker(
      (frames) => {
        const at = this.engine.troupe_sound(frames);
        return new Float32Array(this.engine.memory.buffer, at, 2 * frames);
      });
    this.files = new Files();
    /** The game's assets, of which it reads a part at a time. @type {Uint8Array} */
    this.pack = new Uint8Array();
    /** @type {Uint8Array | undefined} */
    this.fetched = undefined;
    /** Both are there once `start` has loaded the game. */
    this.engine = /** @type {Engine} */ ({});
    this.runtime = /** @type {Runtime} */ ({});
    this.lastError = "";
    this.over = false;
  }

  /** A view that is good until the game next runs. @param {number} at @param {number} size */
  bytes(at, size) {
    return new Uint8Array(this.engine.memory.buffer, at >>> 0, size);
  }

  /** @param {number} at @param {number} size */
  text(at, size) {
    return new TextDecoder().decode(this.bytes(at, size));
  }

  /** Good until the game next runs. @param {number} at @param {number} width @param {number} height */
  image(at, width, height) {
    return new ImageData(new Uint8ClampedArray(this.engine.memory.buffer, at >>> 0, 4 * width * height), width, height);
  }

  /** A text that ends at a zero. @param {number} at */
  path(at) {
    return this.text(at, new Uint8Array(this.engine.memory.buffer, at >>> 0).indexOf(0));
  }

  /** The functions of src/platform/web/page.hpp. @returns {Imports} */
  imports() {
    return {
      open_canvas: (title, length, width, height) => {
        document.title = this.text(title, length);
        element("message").hidden = true;
        this.display.open(width, height);
      },
      next_event: (into) => {
        const event = this.devices.events.shift();
        if (event) new Int32Array(this.engine.memory.buffer, into >>> 0, 4).fill(0).set(event);
        return event !== undefined;
      },
      show_frame: (pixels) => this.display.showFrame(this.image(pixels, this.display.size.width, this.display.size.height)),
      begin_planes: () => this.display.beginPlanes(),
      load_plane: (pixels, width, height, isFiltered) => this.display.loadPlane(this.image(pixels, width, height), Boolean(isFiltered)),
      draw_piece: (piece) => this.display.drawPiece(new Int32Array(this.engine.memory.buffer, piece >>> 0, 8)),
      set_full_screen: (on) => this.display.setFullScreen(Boolean(on)),
      set_fitted: (on) => this.display.setFitted(Boolean(on)),
      set_text_field: (on, x, y, width, height) => this.devices.field.setPlace(on ? { x, y, width, height } : undefined),
      copy_text: (into) => {
        const text = this.devices.texts.shift();
        if (text) this.bytes(into, text.length).set(text);
      },
      rumble: (pad, low, high, seconds) => Devices.rumble(pad, low, high, seconds),
      pack_size: () => this.pack.length,
      read_pack: (offset, into, size) => this.bytes(into, size).set(this.pack.subarray(offset, offset + size)),
      fetch_file: (path) => (this.fetched = this.files.view.get(this.path(path)))?.length ?? (this.files.unreadable ? -2 : -1),
      fetch_stash: (folder, index) => (this.fetched = this.files.takeStash(this.path(folder), index))?.length ?? -1,
      fetch_slot_names: (folder) => (this.fetched = this.files.slotNames(this.path(folder))).length,
      fetch_languages: () => (this.fetched = new TextEncoder().encode(navigator.languages.join())).length,
      copy_fetched: (into) => {
        if (this.fetched) this.bytes(into, this.fetched.length).set(this.fetched);
        this.fetched = undefined;
      },
      queue_edit: (folder, mayWrite) =>
        this.files.edit(this.path(folder), Boolean(mayWrite), () => this.engine.troupe_edit() !== 0, (fault) => this.edited(fault)),
      want_slot: (path) => this.files.wantSlot(this.path(path)),
      remove_file: (path) => this.files.remove(this.path(path)),
      write_file: (path, bytes, size) => this.files.write(this.path(path), this.bytes(bytes, size).slice()),
      set_aside: (path) => this.files.setAside(this.path(path)),
      stash: (folder, bytes, size) => this.files.stash(this.path(folder), this.bytes(bytes, size)),
    };
  }

  /** @param {Error} [fault] */
  edited(fault) {
    this.engine.troupe_edited(Number(!fault), Number(fault?.name === "QuotaExceededError"));
    // A game that has ended can no longer say so itself.
    if (this.over) element("message").classList.toggle("unsaved", fault !== undefined);
  }

  async start() {
    this.pack = takeBytes("assets");
    const [program] = await Promise.all([unpack("program"), this.files.load()]);
    const compiled = await WebAssembly.compile(program);
    this.runtime = await new Promise((resolve, reject) => {
      startRuntime({
        page: this.imports(),
        thisProgram: document.title,
        print: (line) => console.log(line),
        printErr: (line) => console.error((this.lastError = line)),
        instantiateWasm: (imports, ready) => {
          WebAssembly.instantiate(compiled, imports).then((instance) => {
            this.engine = /** @type {Engine} */ (/** @type {unknown} */ (instance.exports));
            ready(instance);
          }, reject);
          return {};
        },
      }).then(resolve, reject);
    });
    const { flags = [], files = {} } = window.troupeOptions ?? {};
    for (const [name, text] of Object.entries(files)) this.runtime.FS.writeFile(name, text);
    const status = this.runtime.callMain([...flags]);
    if (status !== 0) return this.end(this.lastError);

    document.addEventListener("visibilitychange", () => {
      this.devices.setHidden(document.hidden);
      this.speaker.setPaused(document.hidden);
      if (document.hidden) this.frame(); // in which the game puts its saves away
    });
    const loop = () => {
      if (!document.hidden) this.frame();
      if (!this.over) requestAnimationFrame(loop);
    };
    loop();
  }

  frame() {
    if (this.over) return;
    try {
      this.devices.pollPads();
      const status = this.engine.troupe_frame();
      if (status < 0) this.speaker.fill();
      else this.end(status === 0 ? "" : this.lastError);
    } catch (error) {
      this.end(`The game has crashed: ${error}`);
    }
  }

  /** @param {string} fault empty if the game just quit */
  end(fault) {
    this.over = true;
    this.devices.field.setPlace(undefined);
    const message = element("message");
    message.textContent = fault || "The game has ended. Reload the page to play again.";
    message.hidden = false;
    const recording = fault && this.recording();
    if (!recording) return;
    const link = { textContent: "Save a recording of this run", download: "run.rec", href: URL.createObjectURL(recording) };
    message.append(Object.assign(document.createElement("a"), link));
  }

  recording() {
    try {
      const game = this.runtime.FS.readdir("/troupe").at(-1);
      return new Blob([this.runtime.FS.readFile(`/troupe/${game}/recordings/00001.rec`)]);
    } catch {
      return null; // it never began
    }
  }
}

const page = new Page();
page.start().catch((error) => page.end(`The game cannot start in this browser: ${error}`));
