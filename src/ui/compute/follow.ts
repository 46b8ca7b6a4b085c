import { shallow } from "zustand/shallow";
import { caseStore, type OpenCase } from "../state/case-store.ts";
import { type Results, resultStore } from "./results.ts";

/** Writes results. It does nothing once the inputs that they came from have changed. */
export type Publish = (results: Partial<Results>) => void;

const followers: (() => void)[] = [];
let isUpdating = false;
let isOutdated = false;

/** Runs `derive` whenever one of its inputs changes, in the order in which followers were added, and cancels its last run. */
export function follow<Inputs extends object>(
  inputsOf: (open: OpenCase, results: Results) => Inputs,
  derive: (inputs: Inputs, publish: Publish, signal: AbortSignal) => void | Promise<void>,
): void {
  let last: { inputs: Inputs; controller: AbortController } | undefined;
  followers.push(() => {
    const inputs = inputsOf(caseStore.getState(), resultStore.getState());
    if (last && shallow(last.inputs, inputs)) return;
    last?.controller.abort();
    last = { inputs, controller: new AbortController() };
    const { signal } = last.controller;
    void derive(inputs, (results) => signal.aborted || resultStore.setState(results), signal);
  });
}

function update(): void {
  isOutdated = true;
  if (isUpdating || caseStore.getState().caseId === "") return;
  isUpdating = true;
  try {
    while (isOutdated) {
      isOutdated = false;
      for (const follower of followers) follower();
    }
  } finally {
    isUpdating = false;
  }
}

caseStore.subscribe(update);
resultStore.subscribe(update);
