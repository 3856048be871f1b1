// Gathers the program and the assets, from parts in the page or from files beside it. Each is held just once.
/* global fromBase64 */
/* exported Loader */

class Loader {
  /**
   * @param {{ size: number, url?: string }[]} files those with no address are in the page, in this order
   * @param {(share: number) => void} onProgress
   */
  constructor(files, onProgress) {
    this.files = files.map(({ size, url }) => ({ url, size, filled: 0, bytes: new Uint8Array() }));
    this.onProgress = onProgress;
    this.parts = Promise.resolve();
  }

  /** The page calls it after each part, so that a part's text is let go before the next is parsed. @param {boolean} isGzipped */
  takePart(isGzipped) {
    const holder = /** @type {Element} */ (document.currentScript?.previousElementSibling);
    const text = holder.textContent ?? "";
    holder.replaceChildren();
    this.parts = this.parts.then(async () => {
      const file = this.files.find(({ size, filled }) => filled < size);
      if (!file) return;
      const bytes = fromBase64(text);
      if (!isGzipped) return this.add(file, bytes);
      await this.fill(file, new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
    });
    this.parts.catch(() => {}); // `load` tells of it
  }

  /** @param {Loader["files"][0]} file @param {Uint8Array} chunk */
  add(file, chunk) {
    if (file.filled + chunk.length > file.size) throw new Error("its files are not those that this page was exported with");
    if (file.filled === 0) file.bytes = new Uint8Array(file.size);
    file.bytes.set(chunk, file.filled);
    file.filled += chunk.length;
    const sum = (/** @type {"size" | "filled"} */ key) => this.files.reduce((total, each) => total + each[key], 0);
    this.onProgress(sum("filled") / sum("size"));
  }

  /** @param {Loader["files"][0]} file @param {ReadableStream<Uint8Array>} stream */
  async fill(file, stream) {
    const reader = stream.getReader();
    for (let chunk; (chunk = (await reader.read()).value);) this.add(file, chunk);
  }

  /** @param {Loader["files"][0]} file @param {string} url */
  async fetch(file, url) {
    if (location.protocol === "file:") throw new Error("this folder must be put on a site; only a single page plays from disk");
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`${url.split("?")[0]} could not be fetched (${response.status})`);
    await this.fill(file, response.body);
  }

  /** The bytes of each file. */
  async load() {
    const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    await Promise.all([parsed.then(() => this.parts), ...this.files.map((file) => file.url && this.fetch(file, file.url))]);
    if (this.files.some(({ size, filled }) => filled < size)) throw new Error("only a part of it has arrived");
    return this.files.map(({ bytes }) => bytes);
  }
}
