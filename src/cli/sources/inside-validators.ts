import { messageOf } from "../../engine/errors.ts";
import type { Validators } from "../../engine/hosts/observed/types.ts";
import type { WatchedProcess } from "../../inside/watcher.ts";
import { type InsideServer, within } from "./inside-server.ts";

/**
 * A server's validators under a time limit. A refinement that never returns holds up its whole process, so they
 * take one request at a time, and the next after a failure gets a new server.
 */
export class LimitedValidators implements Validators {
  #server: Promise<InsideServer> | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #isClosed = false;
  readonly #restart: () => Promise<InsideServer>;
  readonly #limitMs: number;

  constructor(server: InsideServer, restart: () => Promise<InsideServer>, limitMs: number) {
    this.#server = Promise.resolve(server);
    this.#restart = restart;
    this.#limitMs = limitMs;
  }

  validateCall: Validators["validateCall"] = (params) =>
    this.#inTurn(params.tool, ({ ask }) => ask("validateCall", params));

  validateResult: Validators["validateResult"] = (params) =>
    this.#inTurn(params.tool, ({ ask }) => ask("validateResult", params));

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#stop();
  }

  #inTurn<Result>(tool: string, request: (process: WatchedProcess) => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(() => this.#run(tool, request));
    this.#queue = result.catch(() => {});
    return result;
  }

  async #run<Result>(tool: string, request: (process: WatchedProcess) => Promise<Result>): Promise<Result> {
    if (this.#isClosed) throw new Error("The server was stopped.");
    this.#server ??= this.#restart();
    const { view } = await this.#server.catch(async (error) => {
      await this.#stop();
      throw error;
    });
    if (!view?.tools.some(({ name }) => name === tool))
      throw new Error(`The server has no tool named \`${tool}\`.`);
    try {
      return await within(request(view.process), this.#limitMs, `It took over ${this.#limitMs / 1000} s.`);
    } catch (error) {
      await this.#stop();
      throw new Error(`a refinement or transform of its zod schema did not finish. ${messageOf(error)}`);
    }
  }

  async #stop(): Promise<void> {
    const server = this.#server;
    this.#server = undefined;
    await server?.then(
      ({ stop }) => stop(),
      () => {},
    );
  }
}
