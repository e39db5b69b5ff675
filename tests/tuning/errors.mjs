export function errorOf(action) {
  try {
    action();
    return "none";
  } catch (error) {
    return error.name;
  }
}
