// Leads the tests' imports of "webcl" to the package under test.

let packageUrl;

export function initialize(url) {
  packageUrl = url;
}

export function resolve(specifier, context, next) {
  if (specifier === "webcl/test") return next(new URL("harness.mjs", import.meta.url).href);
  const isOurs = /^webcl(\/|$)/.test(specifier);
  return next(specifier, isOurs ? { ...context, parentURL: packageUrl } : context);
}
