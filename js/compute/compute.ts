// The object that `open` returns. types/compute.d.ts documents it.

import { DeviceArray, elementOfType, upload } from "./array";
import { countOf, refuseExtra } from "./checks";
import type { Scalar } from "./elements";
import { applyFunction, evaluate } from "./elementwise";
import { DeviceImage } from "./image";
import { sessions } from "./interop";
import { compile, type Kernel, type LocalMemory, localMemory } from "./kernel";
import { columnOf, matrixOf, multiply, transpose } from "./matrices";
import { Random } from "./random";
import { dot, extreme, sum } from "./reduce";
import { enqueueOwn } from "./resources";
import { addition, operatorOf, reduce, scan } from "./scan";
import { Session } from "./session";
import { sort } from "./sort";
import { numbersOf, Storage } from "./storage";

export class Compute {
  readonly #session: Session;
  readonly context: WebCLContext;
  readonly queue: WebCLCommandQueue;

  constructor(readonly device: WebCLDevice) {
    this.#session = new Session(device);
    this.context = this.#session.context;
    this.queue = this.#session.queue;
    sessions.set(Object.freeze(this), this.#session);
  }

  get [Symbol.toStringTag](): string {
    return "Compute";
  }

  array(dataOrType: unknown, values?: unknown, ...extra: unknown[]): DeviceArray {
    refuseExtra("array", "a type and its values", extra);
    return upload(this.#session, dataOrType, values);
  }

  zeros(type: unknown, length: unknown, ...extra: unknown[]): DeviceArray {
    refuseExtra("zeros", "a type and a length", extra);
    const element = elementOfType("zeros: the type", type);
    const count = countOf("zeros: the length", length);
    return new DeviceArray(new Storage("zeros", this.#session, element, count, "zeros"));
  }

  image(description: unknown): DeviceImage {
    return new DeviceImage(this.#session, description);
  }

  compile(source: unknown, options?: unknown): Record<string, Kernel> {
    return compile(this.#session, source, options);
  }

  local(type: unknown, length: unknown, ...extra: unknown[]): LocalMemory {
    refuseExtra("local", "a type and a length", extra);
    return localMemory(elementOfType("local: the type", type), length);
  }

  async sum(array: unknown, ...extra: unknown[]): Promise<Scalar> {
    refuseExtra("sum", "one array", extra);
    return sum(this.#numbers("sum", array));
  }

  async min(array: unknown, ...extra: unknown[]): Promise<Scalar> {
    refuseExtra("min", "one array", extra);
    return extreme("min", this.#numbers("min", array));
  }

  async max(array: unknown, ...extra: unknown[]): Promise<Scalar> {
    refuseExtra("max", "one array", extra);
    return extreme("max", this.#numbers("max", array));
  }

  async dot(a: unknown, b: unknown, ...extra: unknown[]): Promise<Scalar> {
    refuseExtra("dot", "two arrays", extra);
    const session = this.#session;
    return dot(
      numbersOf("dot: the first array", session, a),
      numbersOf("dot: the second array", session, b),
    );
  }

  async reduce(array: unknown, operator: unknown, identity: unknown): Promise<Scalar> {
    const source = this.#numbers("reduce", array);
    return reduce(operatorOf("reduce", source.element, operator, identity), source);
  }

  scan(array: unknown, operator?: unknown, identity?: unknown): DeviceArray {
    const source = this.#numbers("scan", array);
    const { element } = source;
    const isSum = operator === undefined && identity === undefined;
    return new DeviceArray(
      scan(isSum ? addition(element) : operatorOf("scan", element, operator, identity), source),
    );
  }

  sort(array: unknown, ...extra: unknown[]): DeviceArray {
    refuseExtra("sort", "one array", extra);
    return new DeviceArray(sort(this.#numbers("sort", array)));
  }

  evaluate(expression: unknown, operands: unknown, options?: unknown): unknown {
    return evaluate(this.#session, expression, operands, options);
  }

  add(a: unknown, b: unknown, options?: unknown): unknown {
    return applyFunction("add", this.#session, [a, b], options);
  }

  subtract(a: unknown, b: unknown, options?: unknown): unknown {
    return applyFunction("subtract", this.#session, [a, b], options);
  }

  multiply(a: unknown, b: unknown, options?: unknown): unknown {
    return applyFunction("multiply", this.#session, [a, b], options);
  }

  divide(a: unknown, b: unknown, options?: unknown): unknown {
    return applyFunction("divide", this.#session, [a, b], options);
  }

  pow(a: unknown, b: unknown, options?: unknown): unknown {
    return applyFunction("pow", this.#session, [a, b], options);
  }

  abs(a: unknown, options?: unknown): unknown {
    return applyFunction("abs", this.#session, [a], options);
  }

  sqrt(a: unknown, options?: unknown): unknown {
    return applyFunction("sqrt", this.#session, [a], options);
  }

  exp(a: unknown, options?: unknown): unknown {
    return applyFunction("exp", this.#session, [a], options);
  }

  log(a: unknown, options?: unknown): unknown {
    return applyFunction("log", this.#session, [a], options);
  }

  sin(a: unknown, options?: unknown): unknown {
    return applyFunction("sin", this.#session, [a], options);
  }

  cos(a: unknown, options?: unknown): unknown {
    return applyFunction("cos", this.#session, [a], options);
  }

  random(seed?: unknown): Random {
    return new Random(this.#session, seed);
  }

  matmul(a: unknown, aShape: unknown, b: unknown, bShape: unknown): DeviceArray {
    const left = matrixOf("matmul: the first matrix", this.#session, a, aShape);
    const right = matrixOf("matmul: the second matrix", this.#session, b, bShape);
    return new DeviceArray(multiply("matmul", left, right));
  }

  matvec(a: unknown, shape: unknown, x: unknown): DeviceArray {
    const matrix = matrixOf("matvec: the matrix", this.#session, a, shape);
    return new DeviceArray(
      multiply("matvec", matrix, columnOf("matvec: the vector", this.#session, x)),
    );
  }

  transpose(a: unknown, shape: unknown): DeviceArray {
    return new DeviceArray(transpose(matrixOf("transpose: the matrix", this.#session, a, shape)));
  }

  enqueue(uses: unknown, command: unknown): void {
    enqueueOwn(this.#session, uses, command);
  }

  async finish(): Promise<void> {
    this.#session.requireOpen("finish");
    await this.#session.finish();
  }

  release(): void {
    this.#session.release();
  }

  #numbers(caller: string, array: unknown): Storage {
    return numbersOf(`${caller}: the array`, this.#session, array);
  }
}
