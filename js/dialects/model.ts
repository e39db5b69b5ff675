// The native object model, as far as the adapters use it.

export type Method = (this: never, ...values: unknown[]) => unknown;

export interface Class<Instance = object> {
  new (): Instance;
  readonly prototype: Instance;
}

export interface Extensible {
  getSupportedExtensions(): string[];
  enableExtension(name: string): boolean;
}

export interface Root extends Extensible {
  createContext(...values: unknown[]): Context;
  createContextFromType(properties: unknown, type: unknown): Context;
}

export interface Context {
  getInfo(name: number): Extensible[];
}

export interface Memory {
  getInfo(name: number): unknown;
}

export interface Model {
  webcl: Root;
  WebCL: Class<Root> & Root;
  WebCLPlatform: Class<Extensible>;
  WebCLDevice: Class<Extensible>;
  WebCLContext: Class<Context>;
  WebCLCommandQueue: Class;
  WebCLMemoryObject: Class<Memory>;
  WebCLBuffer: Class<Memory>;
  WebCLImage: Class<Memory>;
  WebCLSampler: Class;
  WebCLProgram: Class;
  WebCLKernel: Class;
  WebCLEvent: Class;
  WebCLException: Class<{ code: number }>;
  forAdapters: {
    /** Throws a WebCLException. */
    fail(code: number, message: string): never;
    /** Whether the queue's context was made by a call that WebCL 1.0 does not have. */
    isBeforeStandard(queue: unknown): boolean;
  };
}

export const SUCCESS = 0;
export const INVALID_VALUE = -30;
export const INVALID_MEM_OBJECT = -38;
export const DEVICE_TYPE_DEFAULT = 1;
export const CONTEXT_DEVICES = 0x1081;
export const CONTEXT_PLATFORM = 0x1084;

/** Calls a method by name, as it is at this moment. */
export function call(receiver: unknown, name: string, ...values: unknown[]): unknown {
  return Reflect.apply((receiver as Record<string, Method>)[name] as Method, receiver, values);
}

/** Adds members that enumeration does not show, and that scripts may replace. */
export function addMembers(holder: object, members: Record<string, unknown>): void {
  for (const name of Object.keys(members)) {
    Object.defineProperty(holder, name, {
      value: members[name],
      writable: true,
      configurable: true,
    });
  }
}

/** Has a method take further forms: `rewrite` turns the arguments into ones that it knows. */
export function adapt(
  holder: object,
  name: string,
  rewrite: (values: unknown[], receiver: unknown) => unknown[],
): void {
  surround(holder, name, (original, receiver, values) =>
    Reflect.apply(original, receiver, rewrite(values, receiver)),
  );
}

/** Replaces a method with one of the same name and length. */
export function surround(
  holder: object,
  name: string,
  body: (original: Method, receiver: unknown, values: unknown[]) => unknown,
): void {
  const original = Reflect.get(holder, name) as Method;
  const { [name]: replacement } = {
    [name](this: unknown, ...values: unknown[]): unknown {
      return body(original, this, values);
    },
  };
  Object.defineProperty(replacement, "length", { value: original.length });
  Object.defineProperty(holder, name, { value: replacement });
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value];
}
