/** An error in the source schema that prevents its conversion. */
export class ToZodError extends Error {
  override readonly name = "ToZodError";
  /** The invalid subschema, as a JSON Pointer into the source. The root is the empty string. */
  readonly pointer: string;

  constructor(pointer: string, problem: string) {
    super(`The schema at ${pointer === "" ? "the root (`#`)" : `\`${pointer}\``} ${problem}.`);
    this.pointer = pointer;
  }
}
