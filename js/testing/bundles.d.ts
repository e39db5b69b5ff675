interface Bundles {
  qunit: typeof import("./qunit");
}
