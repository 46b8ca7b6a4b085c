type LinkErrorCode = "not-a-link" | "cut-off" | "corrupt" | "newer-version" | "too-large";

/** A link or a stored case that cannot be made or opened. The message says why, and what to do. */
export class LinkError extends Error {
  override readonly name = "LinkError";
  readonly code: LinkErrorCode;

  constructor(code: LinkErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
