type Writer = (text: string) => void;

const toOutput: Writer = (text) => native.writeOutput(text);
const toError: Writer = (text) => native.writeError(text);

let indentation = "";
const counts = new Map<string, number>();
const startTimes = new Map<string, number>();

function format(values: unknown[]): string {
  // The commonest call by far needs no formatter, and is spared loading it.
  if (values.length === 1 && typeof values[0] === "string") return values[0];
  return native.load("inspect").format(...values);
}

function print(write: Writer, values: unknown[]): void {
  const text = format(values);
  write(`${indentation === "" ? text : text.replace(/^/gm, indentation)}\n`);
}

function group(...label: unknown[]): void {
  if (label.length > 0) print(toOutput, label);
  indentation += "  ";
}

function timeLog(label: unknown = "default", ...values: unknown[]): void {
  const start = startTimes.get(String(label));
  if (start === undefined) print(toError, [`Timer "${String(label)}" does not exist`]);
  else print(toOutput, ["%s: %s ms", label, (native.now() - start).toFixed(3), ...values]);
}

function table(data: unknown, wanted?: string[]): void {
  if (typeof data !== "object" || data === null) return print(toOutput, [data]);
  const records = Object.entries(data).map(([index, row]: [string, unknown]) => ({
    index,
    cells: new Map<string, unknown>(
      typeof row === "object" && row !== null ? Object.entries(row) : [["Value", row]],
    ),
  }));
  const columns = wanted ?? [...new Set(records.flatMap(({ cells }) => [...cells.keys()]))];
  const show = (value: unknown): string =>
    native.load("inspect").inspect(value, { depth: 0, breakLength: Infinity });
  const rows = [
    ["(index)", ...columns],
    ...records.map(({ index, cells }) => [
      index,
      ...columns.map((column) => (cells.has(column) ? show(cells.get(column)) : "")),
    ]),
  ];
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  const lines = rows.map((row) => row.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join("  "));
  print(toOutput, [lines.map((line) => line.trimEnd()).join("\n")]);
}

export const console = {
  log: (...values: unknown[]): void => print(toOutput, values),
  info: (...values: unknown[]): void => print(toOutput, values),
  debug: (...values: unknown[]): void => print(toOutput, values),
  dirxml: (...values: unknown[]): void => print(toOutput, values),
  warn: (...values: unknown[]): void => print(toError, values),
  error: (...values: unknown[]): void => print(toError, values),
  // Firebug's name.
  exception: (...values: unknown[]): void => print(toError, values),
  // Marks for a browser's profiler.
  profile(): void {},
  profileEnd(): void {},
  timeStamp(): void {},
  dir(value: unknown, options?: object): void {
    print(toOutput, [native.load("inspect").inspect(value, options)]);
  },
  assert(condition?: unknown, ...values: unknown[]): void {
    if (condition) return;
    print(toError, [`Assertion failed${values.length > 0 ? `: ${format(values)}` : ""}`]);
  },
  trace(...values: unknown[]): void {
    const frames = (new Error().stack ?? "").split("\n").slice(2);
    print(toError, [[`Trace: ${format(values)}`, ...frames].join("\n")]);
  },
  table,
  group,
  groupCollapsed: group,
  groupEnd(): void {
    indentation = indentation.slice(2);
  },
  // Output is a stream, which has nothing to clear but the groups.
  clear(): void {
    indentation = "";
  },
  count(label: unknown = "default"): void {
    const count = (counts.get(String(label)) ?? 0) + 1;
    counts.set(String(label), count);
    print(toOutput, [`${String(label)}: ${count}`]);
  },
  countReset(label: unknown = "default"): void {
    counts.delete(String(label));
  },
  time(label: unknown = "default"): void {
    startTimes.set(String(label), native.now());
  },
  timeLog,
  timeEnd(label: unknown = "default"): void {
    timeLog(label);
    startTimes.delete(String(label));
  },
};
