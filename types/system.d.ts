/** Arguments, files and the standard streams. */
declare module "webcl/system" {
  /** A path, which starts at the working folder, or a `file:` URL. */
  export type Path = string | { readonly href: string; readonly protocol: string };

  /** In bytes. A range that passes the end of the file gives what there is. */
  export interface ReadRange {
    offset?: number;
    length?: number;
  }

  export interface WriteOptions {
    /** Adds to the end of the file. */
    append?: boolean;
    /** Writes at this byte, and keeps the rest of the file. */
    offset?: number;
  }

  /** What follows `--` on the command line. */
  export const args: readonly string[];

  /** Ends the run with a status from 0, the default, to 255. */
  export function exit(code?: number): never;

  /** Reads bytes. The path "-" is standard input. */
  export function readFile(
    path: Path,
    options?: ReadRange & { encoding?: undefined },
  ): Uint8Array<ArrayBuffer>;
  /** Reads text in an encoding such as "utf-8". */
  export function readFile(
    path: Path,
    options: string | (ReadRange & { encoding: string }),
  ): string;

  /** Needs --allow-write, except for "-", "/dev/stdout" and "/dev/stderr". Text is UTF-8. */
  export function writeFile(
    path: Path,
    data: string | ArrayBufferView | ArrayBufferLike,
    options?: WriteOptions,
  ): void;
}
