type EventClass = new (type: string, options?: Record<string, unknown>) => object;

let made: EventClass | undefined;

/** Made on first use, as its base class needs the page bundle. */
export function contextEventClass(): EventClass {
  if (made !== undefined) return made;
  const Event = native.load("page").pageGlobal("Event") as EventClass;
  return (made = class WebGLContextEvent extends Event {
    readonly #message: string;

    constructor(type: string, options?: Record<string, unknown>) {
      super(type, { bubbles: !!options?.bubbles, cancelable: !!options?.cancelable });
      this.#message = String(options?.statusMessage ?? "");
    }

    get statusMessage(): string {
      return this.#message;
    }
  });
}

/** Returns false if a listener cancels it. */
export function dispatchContextEvent(canvas: object, type: string, statusMessage = ""): boolean {
  const event = new (contextEventClass())(type, { cancelable: true, statusMessage });
  return (canvas as { dispatchEvent(event: object): boolean }).dispatchEvent(event);
}
