import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createPool } from "./pool.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A pool whose realms never answer the requests that `hangs` picks. */
function poolThat(hangs) {
  const realms = [];
  const pool = createPool(async () => {
    const realm = {
      closed: false,
      listen(receive) {
        realm.send = receive;
        queueMicrotask(() => receive("ready"));
      },
      post(request) {
        if (!hangs(request)) queueMicrotask(() => realm.send('{"kind":"hosted","inputSchema":{}}'));
      },
      close() {
        realm.closed = true;
      },
    };
    realms.push(realm);
    return realm;
  });
  const host = async (name, code = "code") => {
    const reply = pool.ask({ kind: "host", id: "own", code, sdk: 1, tool: { name, inputSchema: {} } });
    await vi.runAllTimersAsync();
    return reply;
  };
  return { pool, host, realms, closed: () => realms.map((realm) => realm.closed) };
}

test("a request that hangs ends its realm, and the next one gets a new realm", async () => {
  const { host, closed } = poolThat(({ tool }) => tool?.name === "slow");
  expect((await host("slow")).message).toMatch(/stopped after 3 seconds/);
  expect((await host("quick")).kind).toBe("hosted");
  expect((await host("slow")).kind).toBe("failed");
  expect(closed()).toEqual([true, false]);
});

test("code that hangs while loading is tried once", async () => {
  const { host, closed } = poolThat(({ kind }) => kind === "load");
  for (const name of "abc") expect((await host(name)).message).toMatch(/while it was loading/);
  expect(closed()).toEqual([true]);
});

test("code that hangs on every tool is given up", async () => {
  const { host, realms } = poolThat(({ kind }) => kind === "host");
  for (const name of "abcde") await host(name);
  expect((await host("f")).message).toMatch(/not run again/);
  expect(realms).toHaveLength(3);
});

test("each piece of code has its own realm, and old ones are closed", async () => {
  const { pool, host, closed } = poolThat(() => false);
  for (const code of "abacde") await host("t", code);
  expect(closed()).toEqual([false, true, false, false, false]);
  pool.dispose();
  expect(closed()).not.toContain(false);
});

test("a realm that speaks unasked is closed", async () => {
  const { host, realms, closed } = poolThat(() => false);
  await host("t");
  realms[0].send("hello");
  expect(closed()).toEqual([true]);
});
