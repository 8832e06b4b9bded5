// The files other than code that bundle.mjs lets a module import.
declare module "*.lua" {
  const source: string;
  export default source;
}
