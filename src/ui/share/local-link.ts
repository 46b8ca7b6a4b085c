/** True for a link that only works on the machine where it was made. */
export function isLocal(link: string): boolean {
  return /^https?:\/\/(127(\.\d+){3}|localhost|\[::1\])[:/]/.test(link);
}
