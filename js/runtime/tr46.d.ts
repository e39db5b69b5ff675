declare module "tr46" {
  export function toASCII(domain: string, options: object): string | null;
}

interface Bundles {
  idna: typeof import("./idna");
}
