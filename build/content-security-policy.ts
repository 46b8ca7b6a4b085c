import type { Plugin } from "vite";

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // Monaco writes its theme into style elements.
  "style-src 'self' 'unsafe-inline'",
  "worker-src 'self'",
  "frame-src 'self'",
  "font-src 'self'",
  "img-src 'self' data:",
  // Only for a server or catalog address that the user types in.
  "connect-src 'self' http: https:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** Added at build only, since it would block the dev server's inline scripts and socket. */
export function contentSecurityPolicy(): Plugin {
  return {
    name: "wiretype:content-security-policy",
    apply: "build",
    transformIndexHtml: (html) =>
      html.replace(
        /<meta charset.*>/,
        `$&\n    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
      ),
  };
}
