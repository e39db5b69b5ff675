/** Tests, which run one after another once the module that adds them has been evaluated. */
declare module "webcl/test" {
  export interface TestContext {
    /** Ends the test as skipped. */
    skip(reason?: string): never;
  }

  /** An error's name, a pattern for "name: message", or its class. */
  export type ExpectedError = string | RegExp | (abstract new (...args: never[]) => unknown);

  export interface Assert {
    (value: unknown, message?: string): void;
    ok(value: unknown, message?: string): void;
    /** As ===, except that NaN equals NaN. */
    equal(actual: unknown, expected: unknown, message?: string): void;
    notEqual(actual: unknown, other: unknown, message?: string): void;
    /** Compares prototypes and contents, and names the first difference. */
    deepEqual(actual: unknown, expected: unknown, message?: string): void;
    /** The tolerance is absolute. */
    close(actual: number, expected: number, tolerance: number, message?: string): void;
    /** Returns what was thrown. */
    throws(action: () => unknown, expected?: ExpectedError, message?: string): unknown;
    /** Resolves to the reason of the rejection. */
    rejects(
      action: PromiseLike<unknown> | (() => unknown),
      expected?: ExpectedError,
      message?: string,
    ): Promise<unknown>;
  }

  /** Adds a test, whose body may be async. It fails if it throws or asserts nothing. */
  export function test(name: string, body: (context: TestContext) => unknown): void;

  export const assert: Assert;
}
