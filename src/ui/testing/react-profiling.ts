// Turns off what React's development build records for the browser's developer tools. Its warnings stay on.
import React from "react";

// Otherwise it captures a stack trace for each of the first 10,000 elements in every second.
Object.defineProperty(
  React.__CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE,
  "recentlyCreatedOwnerStacks",
  { get: () => Number.POSITIVE_INFINITY, set() {} },
);
// With this method, it also times each render and lists the props that changed.
console.timeStamp = undefined;
