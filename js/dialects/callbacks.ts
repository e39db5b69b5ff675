// Before WebCL 1.0, a callback came with a value of the script's own, to be handed back to it.

import { adapt, type Model, SUCCESS, surround } from "./model";

type Callback = (...values: unknown[]) => unknown;

const isCallback = (value: unknown): value is Callback => typeof value === "function";

/** WebKit passed the data alone. The drafts and node-webcl put an event or a status before it. */
function withData(callback: Callback, data: unknown): () => unknown {
  return () => (callback.length > 1 ? callback(SUCCESS, data) : callback(data));
}

/** Samsung's builds may leave out the devices, and node-webcl's have the data before the callback. */
function buildArguments(values: unknown[]): unknown[] {
  const hasDevices = typeof values[0] !== "string" && !isCallback(values[0]);
  const [devices, ...rest] = hasDevices ? values : [null, ...values];
  const at = rest.findIndex(isCallback);
  const callback = rest[at];
  // A page that took the second device of one means every device.
  const isMissing = Array.isArray(devices) && devices.length > 0 && devices[0] === undefined;
  const chosen = isMissing ? null : devices;
  if (!isCallback(callback)) return [chosen, ...rest];
  const options = at > 0 ? rest[0] : null;
  const data = at === 2 ? rest.slice(1, 2) : rest.slice(at + 1);
  return [chosen, options, data.length > 0 ? withData(callback, data[0]) : callback];
}

export function adaptCallbacks(model: Model): void {
  adapt(model.WebCLCommandQueue.prototype, "finish", (values) => {
    const [callback, data] = values;
    return values.length > 1 && isCallback(callback) ? [() => callback(data)] : values;
  });
  adapt(model.WebCLEvent.prototype, "setCallback", (values) => {
    const [status, callback, data] = values;
    if (values.length < 3 || !isCallback(callback)) return values;
    return [status, (event: unknown) => callback(event, data)];
  });
  for (const root of [model.WebCL, model.WebCL.prototype]) {
    adapt(root, "waitForEvents", (values) => {
      const [events, callback, data] = values;
      return values.length > 2 && isCallback(callback)
        ? [events, withData(callback, data)]
        : values;
    });
  }

  const programs = model.WebCLProgram.prototype as Record<string, Callback>;
  adapt(programs, "build", buildArguments);
  const { build } = programs;
  surround(programs, "buildProgram", (blocking, program, values) => {
    const [devices, options, callback] = buildArguments(values);
    const list = devices instanceof model.WebCLDevice ? [devices] : devices;
    const method = isCallback(callback) ? (build as Callback) : blocking;
    return Reflect.apply(method, program, [list, options, callback]);
  });
}
