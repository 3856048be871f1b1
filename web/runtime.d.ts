// What Emscripten's runtime, the engine and whoever embeds the page provide.

type Imports = Record<string, (...numbers: number[]) => unknown>;

declare const Module: { page: Imports };
declare function addToLibrary(functions: Imports): void;

interface Runtime {
  callMain(words: string[]): number;
  FS: {
    writeFile(path: string, data: Uint8Array | string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array<ArrayBuffer>;
  };
}

interface Engine {
  memory: WebAssembly.Memory;
  troupe_frame(): number;
  troupe_edit(): number;
  troupe_edited(isStored: number, isFull: number): void;
  troupe_sound(frames: number): number;
}

declare function startRuntime(options: {
  page: Imports;
  thisProgram: string;
  print(line: string): void;
  printErr(line: string): void;
  instantiateWasm(
    imports: WebAssembly.Imports,
    ready: (instance: WebAssembly.Instance) => void,
  ): object;
}): Promise<Runtime>;

interface Navigator {
  /** Only some browsers have it. */
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}

interface Window {
  /** Set before the page loads: the game's flags, and text files that they can name. */
  troupeOptions?: { flags?: string[]; files?: Record<string, string> };
}
