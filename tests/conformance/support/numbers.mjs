// Kernels that report the number arguments they were given.

export const WIDTHS = [1, 2, 3, 4, 8, 16];

/** `Exact` holds the type's values. `accepted` are the arrays that WebCL 1.0 takes for it. */
export const NUMBER_TYPES = {
  char: { Exact: Int8Array, accepted: [Int8Array] },
  uchar: { Exact: Uint8Array, accepted: [Uint8Array, Uint8ClampedArray] },
  short: { Exact: Int16Array, accepted: [Int16Array] },
  ushort: { Exact: Uint16Array, accepted: [Uint16Array] },
  int: { Exact: Int32Array, accepted: [Int32Array] },
  uint: { Exact: Uint32Array, accepted: [Uint32Array] },
  long: { Exact: BigInt64Array, accepted: [Uint32Array, Int32Array, BigInt64Array] },
  ulong: { Exact: BigUint64Array, accepted: [Uint32Array, BigUint64Array] },
  float: { Exact: Float32Array, accepted: [Float32Array] },
};

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
export const ECHOED_COUNT = sum(WIDTHS);

/** The kernel `echo_TYPE` takes one argument of each width, then a buffer to store them in. */
export function echoSource(type) {
  const parameters = WIDTHS.map((width) => `${type}${width === 1 ? "" : width} v${width}`);
  const elements = WIDTHS.flatMap((width) =>
    width === 1
      ? ["v1"]
      : Array.from({ length: width }, (_, lane) => `v${width}.s${lane.toString(16)}`),
  );
  return `kernel void echo_${type}(${parameters.join(", ")}, global ${type}* out) {
    ${elements.map((element, index) => `out[${index}] = ${element};`).join(" ")}
  }`;
}

/** Cuts a list of ECHOED_COUNT values into one piece for each width. */
export function splitByWidth(values) {
  return WIDTHS.map((width, index) => {
    const start = sum(WIDTHS.slice(0, index));
    return values.slice(start, start + width);
  });
}

export function echo(bench, kernel, values, Exact) {
  const output = bench.buffer(ECHOED_COUNT * Exact.BYTES_PER_ELEMENT);
  bench.launch(kernel, [...values, output]);
  return bench.read(output, Exact);
}
