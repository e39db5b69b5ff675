// The classes that scripts see. An instance is an empty shell, whose record is kept here.

export interface ScriptClass {
  readonly name: string;
  readonly prototype: object;
}

const classes = new Map<string, ScriptClass>();
const records = new WeakMap<object, object>();

/** Makes the class when it is first asked for. */
export function shellClass(name: string): ScriptClass {
  let type = classes.get(name);
  if (type === undefined) {
    type = function (): never {
      throw new TypeError(`Illegal constructor: ${name}`);
    };
    Object.defineProperty(type, "name", { value: name });
    Object.defineProperty(type.prototype, Symbol.toStringTag, { value: name, configurable: true });
    classes.set(name, type);
  }
  return type;
}

export function makeShell(className: string, record: object): object {
  const shell = Object.create(shellClass(className).prototype) as object;
  records.set(shell, record);
  return shell;
}

export function recordOf(shell: unknown): object | undefined {
  return records.get(shell as object);
}

export function defineConstants(holder: object, constants: Record<string, number>): void {
  for (const [name, value] of Object.entries(constants)) {
    Object.defineProperty(holder, name, { value, enumerable: true });
  }
}

/** Gives the class read-only attributes, which show those members of its instances' records. */
export function defineAttributes(className: string, names: string[]): void {
  const type = shellClass(className);
  for (const name of names) {
    Object.defineProperty(type.prototype, name, {
      enumerable: true,
      configurable: true,
      get(this: unknown): unknown {
        const record = recordOf(this);
        if (
          record === undefined ||
          !Object.prototype.isPrototypeOf.call(type.prototype, this as object)
        ) {
          throw new TypeError(`${name}: \`this\` must be a ${className}`);
        }
        return Reflect.get(record, name);
      },
    });
  }
}
