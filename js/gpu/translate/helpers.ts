// OpenCL C for what JavaScript defines otherwise than C does.

const HELPERS = {
  int32: (real: string) => `int js_int32(${real} x) {
  if (fabs(x) < (${real})0x1p62f) return (int)(long)x;
  return isfinite(x) ? (int)(long)fmod(x, (${real})0x1p32f) : 0;
}`,
  min: (real: string) => `${real} js_min(${real} a, ${real} b) {
  return (a < b) | (a != a) | ((a == b) & signbit(a)) ? a : b;
}`,
  max: (real: string) => `${real} js_max(${real} a, ${real} b) {
  return (a > b) | (a != a) | ((a == b) & signbit(b)) ? a : b;
}`,
  round: (real: string) => `${real} js_round(${real} x) {
  const ${real} below = floor(x);
  return copysign(x - below >= 0.5f ? below + 1 : below, x);
}`,
  sign: (real: string) => `${real} js_sign(${real} x) {
  return x > 0 ? 1 : x < 0 ? -1 : x;
}`,
  pow: (real: string) => `${real} js_pow(${real} x, ${real} y) {
  return fabs(x) == 1 && !isfinite(y) ? (${real})NAN : pow(x, y);
}`,
  // Halves go down, so that 0.5 is 127, as it is in the mode "cpu".
  channel: (real: string) => `uchar js_channel(${real} x) {
  return (uchar)ceil(fmin(fmax(x, (${real})0), (${real})1) * 255 - 0.5f);
}`,
  // SplitMix64, with a stream for each thread.
  random: (real: string) => `ulong js_mix(ulong z) {
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9UL;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebUL;
  return z ^ (z >> 31);
}
${real} js_random(ulong* state) {
  const ulong bits = js_mix(*state += 0x9e3779b97f4a7c15UL);
  return ${real === "float" ? "(uint)(bits >> 40) * 0x1p-24f" : "(bits >> 11) * 0x1p-53"};
}`,
};

export type Helper = keyof typeof HELPERS;

export const helperSource = (helper: Helper, real: string): string => HELPERS[helper](real);
