export function addDialects(exports: Record<string, unknown>): void {
  void exports;
}
