/** The names that have a number, which is their position counted from 1. */
const NUMBERED = `IndexSize DOMStringSize HierarchyRequest WrongDocument InvalidCharacter
  NoDataAllowed NoModificationAllowed NotFound NotSupported InUseAttribute InvalidState Syntax
  InvalidModification Namespace InvalidAccess Validation TypeMismatch Security Network Abort
  URLMismatch QuotaExceeded Timeout InvalidNodeType DataClone`.split(/\s+/);

export class DOMException extends Error {
  constructor(message = "", name = "Error") {
    super(message);
    Object.defineProperty(this, "name", { value: name, configurable: true, writable: true });
  }

  get code(): number {
    return NUMBERED.findIndex((name) => `${name}Error` === this.name) + 1;
  }
}

NUMBERED.forEach((name, index) => {
  const words = name.replace("InUse", "Inuse").replace(/(?<=[a-z]|URL)(?=[A-Z])/g, "_");
  for (const holder of [DOMException, DOMException.prototype]) {
    Object.defineProperty(holder, `${words.toUpperCase()}_ERR`, { value: index + 1 });
  }
});
