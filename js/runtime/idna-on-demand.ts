// Stands in for tr46 in the url bundle: its tables are large, and local addresses have no host.

export function toASCII(domain: string, options: object): string | null {
  return native.load("idna").toASCII(domain, options);
}
