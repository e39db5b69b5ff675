/** Adds methods and accessors to a prototype, or replaces them. */
export function extend<Target extends object>(
  prototype: Target,
  members: object & ThisType<Target>,
): void {
  for (const name of Reflect.ownKeys(members)) {
    const member = Object.getOwnPropertyDescriptor(members, name);
    Object.defineProperty(prototype, name, { ...member, enumerable: false });
  }
}

/** The number that a property name such as "3" stands for. */
export function asIndex(key: string | symbol): number | undefined {
  return typeof key === "string" && /^(0|[1-9]\d*)$/.test(key) ? Number(key) : undefined;
}

/** Converts what a script assigns to `value` or `innerHTML`. */
export function textOrEmpty(value: unknown): string {
  return value === null ? "" : String(value);
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
