// The script of the sandboxed frame. A worker made from a blob inherits this document's origin and policy.
window.addEventListener("message", ({ source, data, ports }: MessageEvent<string>) => {
  // Framed by another site without `sandbox`, this document would run that site's code in our origin.
  if (window.origin !== "null" || source !== window.parent) return;
  const worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
  worker.postMessage(null, [...ports]);
});
