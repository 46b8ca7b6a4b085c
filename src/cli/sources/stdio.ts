import { isUtf8 } from "node:buffer";
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { basename } from "node:path";
import { PassThrough, type Readable } from "node:stream";
import { MAX_CATALOG_BYTES, TOO_LARGE } from "../../engine/catalog/limits.ts";
import { messageOf } from "../../engine/errors.ts";
import { NOT_UTF8 } from "../../live/error.ts";
import type { LiveList } from "../../live/list-tools.ts";
import type { Secrets } from "../../live/secrets/secrets.ts";
import { InputError, note } from "../output.ts";
import { type ServerCommand, startServer } from "./server-process.ts";
import { secretsOf } from "./server-secrets.ts";

type Fail = (message: string) => void;

/** How long to wait for the remaining output of a server that has exited. */
const DRAIN_MS = 200;
const NOISE_NOTICE = "The server printed noise on stdout, where only JSON-RPC belongs; logs go to stderr:";

/** Starts a stdio server, lists its tools, and stops it. */
export function listStdioServer(server: ServerCommand, timeoutMs: number): Promise<LiveList> {
  const { list, stop } = startStdioServer(server, timeoutMs);
  return list().finally(stop);
}

interface StdioServer {
  secrets: Secrets;
  /** Asks for the tools, once. */
  list(): Promise<LiveList>;
  withServerOutput<Result>(work: Promise<Result>): Promise<Result>;
  stop(): Promise<void>;
}

export function startStdioServer(server: ServerCommand, timeoutMs: number): StdioServer {
  const { child, stop } = startServer(server);
  const messages = new PassThrough();
  const noise: string[] = [];
  const stderr = tailOf(child.stderr);
  const gone = new AbortController();
  const fail = (message: string): void => gone.abort(new Error(message));
  reportExit(child, server.command, fail);
  splitOutput(child.stdout, messages, noise, fail);

  const secrets = secretsOf(server);
  const quoted = (title: string, text: string): string[] => {
    const lines = lastLines(secrets.hide(text));
    return lines.length === 0 ? [] : [title, ...lines.map((line) => `  ${line}`)];
  };
  const serverOutput = (): string[] => [
    ...quoted(NOISE_NOTICE, noise.join("\n")),
    ...quoted("Its last lines on stderr:", stderr()),
  ];

  /** If `work` fails, adds what the server printed to the error. The original error is its `cause`. */
  const withServerOutput = <Result>(work: Promise<Result>): Promise<Result> =>
    work.catch((cause) => {
      const message = secrets.hide(messageOf(cause)).slice(0, 600);
      throw Object.assign(new InputError(message, serverOutput()), { cause });
    });

  const requestList = async (): Promise<LiveList> => {
    // Loaded while the server starts. The SDK's server transport works over any streams. Its client transport
    // spawns the process itself, with no process group and no exit code.
    const [{ StdioServerTransport }, { listTools }] = await Promise.all([
      import("@modelcontextprotocol/sdk/server/stdio.js"),
      import("../../live/list-tools.ts"),
    ]);
    const transport = new StdioServerTransport(messages, child.stdin, {
      maxBufferSize: 2 * MAX_CATALOG_BYTES,
    });
    const list = await listTools(transport, { secrets, timeoutMs, gone: gone.signal });
    if (noise.length > 0) for (const line of serverOutput()) note(line);
    return list;
  };
  return { secrets, list: () => withServerOutput(requestList()), withServerOutput, stop };
}

function reportExit(child: ChildProcessWithoutNullStreams, command: string, fail: Fail): void {
  // A write to a server that is gone fails, but its exit gives a better message.
  child.stdin.on("error", () => {});
  child.once("error", ({ code }: NodeJS.ErrnoException) => {
    const [program = "", more] = command.split(/\s/);
    const reason = code === "ENOENT" ? "it was not found" : code;
    const hint = more === undefined ? "" : " Give the command and each of its arguments as separate words.";
    fail(`The server's command \`${basename(program)}\` could not be started: ${reason}.${hint}`);
  });
  child.once("exit", (code, signal) => {
    const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
    const report = (): void => fail(`The server ${how} before it listed its tools.`);
    child.once("close", report);
    setTimeout(report, DRAIN_MS).unref();
  });
}

/** Sends JSON-RPC lines to `messages`, and the first other lines to `noise`. Fails on a huge or non-UTF-8 message. */
function splitOutput(stdout: Readable, messages: PassThrough, noise: string[], fail: Fail): void {
  let partial = "";
  const handleLine = (line: string): void => {
    const bytes = Buffer.from(`${line}\n`, "latin1");
    if (!/^\s*\{/.test(line) || !line.includes('"jsonrpc"')) {
      if (line.trim() !== "" && noise.length < SHOWN_LINES) noise.push(bytes.toString().trimEnd());
    } else if (isUtf8(bytes)) messages.write(bytes);
    else fail(NOT_UTF8);
  };
  // Latin-1 keeps each byte as it is, so that a whole message can be checked for UTF-8.
  stdout.setEncoding("latin1").on("end", () => handleLine(partial));
  stdout.on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() as string;
    lines.forEach(handleLine);
    if (partial.length <= MAX_CATALOG_BYTES) return;
    fail(TOO_LARGE);
    stdout.destroy();
  });
}

const SHOWN_LINES = 10;
const KEPT_CHARACTERS = 64 * 1024;
/** A frame of a JavaScript, JVM, Python or Go stack. */
const STACK_FRAME = /^\s+at \S|^\s+File ".*", line \d|^\s+\S+\.go:\d+/;
const ERROR_LINE = /^\s*(?:[\w.$]*(?:Error|Exception)\b|panic:|fatal\b|thread .* panicked)/i;

/** Collects the end of a stream. */
function tailOf(stream: Readable): () => string {
  let text = "";
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    text += chunk;
    // Drop the rest of a cut line too, because it may be half of a secret.
    if (text.length > KEPT_CHARACTERS) text = text.slice(-KEPT_CHARACTERS / 2).replace(/^.*/, "");
  });
  return () => text;
}

/** The last lines of a log. They include a crash's error message, even after a long stack trace. */
function lastLines(log: string): string[] {
  const lines = log
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "")
    .filter((line, index, all) => !STACK_FRAME.test(line) || !STACK_FRAME.test(all[index - 1] ?? ""));
  const errorLine = lines.findLastIndex((line) => ERROR_LINE.test(line));
  const shown =
    errorLine < 0 || errorLine >= lines.length - SHOWN_LINES
      ? lines.slice(-SHOWN_LINES)
      : [...lines.slice(errorLine, errorLine + SHOWN_LINES - 3), "…", ...lines.slice(-2)];
  return shown.map((line) => line.slice(0, 300));
}
