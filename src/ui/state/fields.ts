import { type StoreApi, useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";

export function pick<T, Key extends keyof T>(from: T, keys: readonly Key[]): Pick<T, Key> {
  return Object.fromEntries(keys.map((key) => [key, from[key]])) as Pick<T, Key>;
}

/** A hook that selects fields by name. A component renders again only when one of those changes. */
export function fieldsHook<State, Part>(
  store: StoreApi<State>,
  partOf: (state: State) => Part,
): <Key extends keyof Part>(...keys: Key[]) => Pick<Part, Key> {
  return function useFields(...keys) {
    const selector = useShallow((state: State) => pick(partOf(state), keys));
    return useStore(store, selector);
  };
}
