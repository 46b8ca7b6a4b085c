/** Made by build/sandbox-plugin.ts. */
declare module "virtual:sandbox-runtime" {
  /** worker-entry.ts with all its imports, as the text of one classic script. */
  const source: string;
  export default source;
}
