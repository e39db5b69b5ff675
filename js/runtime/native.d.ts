// What the C++ host gives to every bundle. Scripts cannot reach it.

/** The bundles that `native.load` runs on first use. State lives in one bundle only. */
interface Bundles {
  animation: typeof import("../animation/index");
  boot: typeof import("./boot");
  canvas: typeof import("../canvas/index");
  compute: typeof import("../compute/index");
  console: typeof import("./console");
  dialects: typeof import("../dialects/index");
  domException: typeof import("./dom-exception");
  encoding: typeof import("./encoding");
  fetch: typeof import("./fetch");
  gpu: typeof import("../gpu/index");
  idna: typeof import("./idna");
  inspect: typeof import("./inspect");
  loader: typeof import("./loader");
  mpi: typeof import("../mpi/index");
  page: typeof import("../page/index");
  system: typeof import("./system");
  test: typeof import("../testing/index");
  harness: typeof import("../testing/harness");
  url: typeof import("./url");
  webgl: typeof import("../webgl/index");
}

/** Text to compile. `line` and `column` count from 0, and place it within the file `name`. */
interface SourceText {
  text: string;
  name: string;
  line?: number;
  column?: number;
}

/** Returns true if the error is dealt with and is not to be reported. */
type ErrorHook = (
  thrown: unknown,
  message: string,
  file: string,
  line: number,
  column: number,
) => boolean;

interface Native {
  /** The scripts' global object. In a bundle, `globalThis` holds only the untouched built-ins. */
  readonly global: Record<string, unknown>;
  load<Name extends keyof Bundles>(name: Name): Bundles[Name];
  isLoaded(name: keyof Bundles): boolean;

  /** The native half of a bundle, which declares its own member of `Bindings`. */
  bindings<Name extends keyof Bindings>(name: Name): Bindings[Name];

  readonly strict: boolean;
  readonly allowMpi: boolean;
  readonly scriptArguments: string[];
  /** An absolute path, or "" if there is none. */
  readonly root: string;
  readonly urlMap: [url: string, path: string][];
  /** Decimal digits, or "" if there is none. */
  readonly seed: string;
  workingFolder(): string;

  writeOutput(data: string | ArrayBufferView): void;
  writeError(data: string | ArrayBufferView): void;
  readInput(length?: number): Uint8Array<ArrayBuffer>;
  /** One line for the user on the error stream. The same text is shown once only. */
  note(text: string): void;
  /** Leaves a caught WebCL error or a missed file out of the notes at the end of a page's run. */
  forgetFailure(message: string): void;

  /** These obey the file policy, and throw an Error whose `code` is an errno name. */
  readFile(path: string, offset?: number, length?: number): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: ArrayBufferView): void;
  appendFile(path: string, bytes: ArrayBufferView): void;
  writeFileAt(path: string, offset: number, bytes: ArrayBufferView): void;

  /** Real milliseconds since the host started. Scripts go by `clock` of timers.ts. */
  now(): number;
  /** What a task or timer throws is reported, and microtasks run after each. */
  queueTask(task: () => void): void;
  setTimer(task: () => void, milliseconds: number): number;
  clearTimer(id: number): void;
  runMicrotasks(): void;
  /** The one watcher runs after each task, and is told whether that was a callback of WebCL. */
  watchTasks(watcher: (ranCallback: boolean) => void): void;
  /** Whether a device or another thread has yet to answer. */
  isOwedWork(): boolean;
  /** The loop ends after this task, as if nothing were pending. */
  endRun(): void;
  /** Only for a run of the command line. */
  readonly show?: Show;

  /** Runs a classic script. What it throws is reported, not passed on. */
  runScript(source: SourceText): void;
  /** What the module throws rejects the promise. */
  runModule(source: SourceText): Promise<unknown>;
  /** Call this from a task or a microtask only. */
  evaluateImport(specifier: string, referrer: string): Promise<unknown>;
  /** Names in the body are looked up in `scopes`, last first, before the global object. */
  compileFunction(
    body: SourceText,
    parameters: string[],
    scopes: object[],
  ): (...values: unknown[]) => unknown;
  /** Keeps a file's text, from which errors take their source line. */
  rememberSource(name: string, text: string): void;

  /** The state is 0 for pending, 1 for fulfilled and 2 for rejected. */
  promiseState(promise: unknown): [state: number, result?: unknown];

  /** Reports a value as an uncaught exception. */
  reportError(thrown: unknown): void;
  /** Reports an error that has no place in a script. */
  failRun(message: string): void;
  setErrorHook(hook: ErrorHook): void;
  /** From now on the run goes on after an uncaught error, as a page does. */
  surviveErrors(): void;
  /** Whether a script has asked WebCL for its platforms or a context. */
  touchedWebCL(): boolean;
  /** `webcl`, `WebCL` and the classes, whatever a script has done to the globals. */
  webclExports(): Record<string, unknown>;
  /** Only under `webcl-host test`. */
  reportCheck?: (status: "pass" | "fail" | "skip" | "done", name: string, detail: string) => void;
  exit(code: number): never;
}

declare const native: Native;
