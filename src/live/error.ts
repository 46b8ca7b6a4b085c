export const SECRETS_NOTICE =
  "The tool list holds a secret from the server's environment, arguments or headers, which every client would show to its model. Wiretype has replaced it with `[hidden]`.";

/** No answer came at all. In a browser, this is also how a CORS error looks. */
export class UnreachableError extends Error {}

/** The server answered a request with a JSON-RPC error. */
export class RejectedRequest extends Error {
  method?: string;
}

export const NOT_UTF8 =
  "The server's answer is not valid UTF-8, which MCP requires. Make the server write UTF-8; for Python, set `PYTHONUTF8=1`.";
