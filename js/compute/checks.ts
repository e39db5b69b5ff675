// Checks of what a script passes. `what` begins each message, as in "read: offset".

/** A few words for a message. */
export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 60));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return value.name ? `the function ${value.name}` : "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  const tag = Object.prototype.toString.call(value).slice("[object ".length, -1);
  return tag === "Object" ? "an object" : withArticle(tag);
}

export function withArticle(noun: string): string {
  return `${/^[AEIO]/i.test(noun) ? "an" : "a"} ${noun}`;
}

export function refuse(what: string, wanted: string, value: unknown): never {
  throw new TypeError(`${what} must be ${wanted}, not ${describe(value)}`);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

export function recordOf(what: string, value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : refuse(what, "an object", value);
}

/** A misspelt option must not pass for none. */
export function optionsOf<Name extends string>(
  caller: string,
  options: unknown,
  known: readonly Name[],
): Partial<Record<Name, unknown>> {
  if (options === undefined) return {};
  const record = recordOf(`${caller}: the options`, options);
  const unknown = Object.keys(record).find((name) => !known.includes(name as Name));
  if (unknown === undefined) return record as Partial<Record<Name, unknown>>;
  throw new TypeError(
    `${caller}: there is no option ${describe(unknown)}; there are ${known.join(", ")}`,
  );
}

/** A comparator, an axis or a range, as other libraries take, must not be quietly dropped. */
export function refuseExtra(caller: string, takes: string, extra: unknown[]): void {
  const given = extra.find((value) => value !== undefined);
  if (given === undefined) return;
  throw new TypeError(`${caller} takes only ${takes}, but was also given ${describe(given)}`);
}

/** A whole number from 0 to `most`. */
export function countOf(what: string, value: unknown, most = Number.MAX_SAFE_INTEGER): number {
  if (typeof value !== "number") refuse(what, "a number", value);
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? "from 0" : `from 0 to ${most}`;
  throw new RangeError(`${what} must be a whole number ${range}, not ${value}`);
}

export function countsOf(what: string, value: unknown, fewest: number, most: number): number[] {
  if (!Array.isArray(value) || value.length < fewest || value.length > most) {
    refuse(what, `an array of ${fewest === most ? most : `${fewest} to ${most}`} numbers`, value);
  }
  return Array.from(value, (count, index) => countOf(`${what}[${index}]`, count));
}

export function choiceOf<Name extends string>(
  what: string,
  value: unknown,
  names: readonly Name[],
): Name {
  if (names.includes(value as Name)) return value as Name;
  return refuse(what, `one of ${names.map(describe).join(", ")}`, value);
}

export function codeOf(what: string, value: unknown): string {
  return typeof value === "string" && value.trim() !== ""
    ? value
    : refuse(what, "a string of OpenCL C", value);
}
