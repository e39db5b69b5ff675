declare module "css-font-parser" {
  export function parseFontFamily(list: string): string[] | null;
}
