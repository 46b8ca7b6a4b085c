type LinkFault = "not-a-link" | "cut-off" | "corrupt" | "newer-version" | "too-large";

/** A link or a stored case that cannot be made or opened. The message says why, and what to do. */
export class LinkError extends Error {
  override readonly name = "LinkError";
  readonly fault: LinkFault;

  constructor(fault: LinkFault, message: string) {
    super(message);
    this.fault = fault;
  }
}
