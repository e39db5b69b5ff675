export const { TextDecoder, TextEncoder } = native.load("encoding");
