type Listener = (event: { preventDefault(): void }) => void;

export function fakeStorage(items: Record<string, string> = {}) {
  return {
    items,
    getItem: (key: string): string | null => items[key] ?? null,
    setItem: (key: string, value: string): void => void Object.assign(items, { [key]: value }),
    removeItem: (key: string): void => void delete items[key],
  };
}

/** A fake browser tab. Its history and session storage survive a reload, and timers run only in `runTimers`. */
export class FakeTab {
  readonly localStorage: ReturnType<typeof fakeStorage>;
  readonly sessionStorage = fakeStorage();
  #entries: { state: unknown; hash: string }[] = [{ state: null, hash: "" }];
  #index = 0;
  #listeners: [string, Listener][] = [];
  #timers = new Map<number, () => void>();
  #timerCount = 0;

  constructor(localStorage = fakeStorage()) {
    this.localStorage = localStorage;
  }

  get location() {
    return { hash: this.#entries[this.#index]?.hash, pathname: "/", search: "" };
  }

  get history() {
    const write = (state: unknown, address: string | undefined, step: number): void => {
      const hash = address?.replace(/^[^#]*/, "") ?? this.location.hash ?? "";
      this.#index += step;
      if (step > 0) this.#entries.length = this.#index;
      this.#entries[this.#index] = { state: structuredClone(state), hash };
    };
    return {
      state: this.#entries[this.#index]?.state,
      pushState: (state: unknown, _: string, address?: string) => write(state, address, 1),
      replaceState: (state: unknown, _: string, address?: string) => write(state, address, 0),
    };
  }

  addEventListener(type: string, listener: Listener): void {
    this.#listeners.push([type, listener]);
  }

  setTimeout(run: () => void): number {
    this.#timers.set(++this.#timerCount, run);
    return this.#timerCount;
  }

  clearTimeout(id: number): void {
    this.#timers.delete(id);
  }

  runTimers(): void {
    const due = [...this.#timers.values()];
    this.#timers.clear();
    for (const run of due) run();
  }

  back(): void {
    if (this.#index === 0) return;
    this.#index--;
    this.#emit("popstate");
  }

  follow(hash: string): void {
    this.history.pushState(null, "", hash);
    this.#emit("popstate");
  }

  unload(): void {
    this.#emit("beforeunload");
    this.#emit("pagehide");
    this.#listeners = [];
    this.#timers.clear();
  }

  #emit(type: string): void {
    for (const [each, listener] of this.#listeners) if (each === type) listener({ preventDefault() {} });
  }
}
