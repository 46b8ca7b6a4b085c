import { useSyncExternalStore } from "react";

/** A value outside React, which plain functions can set and components can follow. */
export class Store<T> {
  #value: T;
  readonly #listeners = new Set<(previous: T) => void>();

  constructor(value: T) {
    this.#value = value;
  }

  readonly get = (): T => this.#value;

  readonly set = (value: T): void => {
    const previous = this.#value;
    this.#value = value;
    for (const listener of this.#listeners) listener(previous);
  };

  readonly subscribe = (listener: (previous: T) => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };
}

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get);
}
