// The build points domino's property definitions here. It locks its members; we replace some, and
// pages may too.

function open(descriptor: PropertyDescriptor): PropertyDescriptor {
  descriptor.configurable = true;
  if ("value" in descriptor) descriptor.writable = true;
  return descriptor;
}

export function defineProperty(target: object, name: string, member: PropertyDescriptor): object {
  return Object.defineProperty(target, name, open(member));
}

export function defineProperties(target: object, members: PropertyDescriptorMap): object {
  Object.values(members).forEach(open);
  return Object.defineProperties(target, members);
}

export function create(prototype: object, members: PropertyDescriptorMap): object {
  Object.values(members).forEach(open);
  return Object.create(prototype, members) as object;
}
