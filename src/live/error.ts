export const DEFAULT_TIMEOUT_MS = 30_000;

/** A server could not be listed. The message holds no secret. */
export class LiveError extends Error {
  override readonly name = "LiveError";
  /** No answer came at all. In a browser, this is also how a CORS refusal looks. */
  readonly isUnreachable: boolean;

  constructor(message: string, isUnreachable = false) {
    super(message);
    this.isUnreachable = isUnreachable;
  }
}

export const NOT_UTF8 =
  "The server's answer is not valid UTF-8, which MCP requires. Make the server write UTF-8; for Python, set `PYTHONUTF8=1`.";
