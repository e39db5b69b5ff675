// It has a bundle of its own, because WebCLException inherits from it with or without a page.
export const { DOMException } = native.load("domException");
export type DOMException = InstanceType<typeof DOMException>;
