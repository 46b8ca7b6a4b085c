export const SECRETS_NOTICE =
  "The tool list holds a secret from the server's environment, arguments or headers, which every client would show to its model. Wiretype has replaced it with `[hidden]`.";

/** A server could not be listed. The message holds no secret. */
export class LiveError extends Error {
  override readonly name = "LiveError";
  /** No answer came at all. In a browser, this is also how a CORS error looks. */
  readonly isUnreachable: boolean;

  constructor(message: string, isUnreachable = false) {
    super(message);
    this.isUnreachable = isUnreachable;
  }
}

export const NOT_UTF8 =
  "The server's answer is not valid UTF-8, which MCP requires. Make the server write UTF-8; for Python, set `PYTHONUTF8=1`.";
