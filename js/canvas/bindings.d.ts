interface Bindings {
  canvas: object;
}
