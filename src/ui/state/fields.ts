import { type StoreApi, useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";
import { pick } from "../../engine/json/value.ts";

/** Creates a hook that selects a store's fields by name. A component renders again only when those change. */
export function fieldsHook<State, Part>(
  store: StoreApi<State>,
  partOf: (state: State) => Part,
): <Key extends keyof Part>(...keys: Key[]) => Pick<Part, Key> {
  return function useFields(...keys) {
    const selector = useShallow((state: State) => pick(partOf(state), keys));
    return useStore(store, selector);
  };
}
