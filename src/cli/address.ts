export const HOST = "127.0.0.1";
export const DEFAULT_PORT = 7357;
export const DEFAULT_BASE = `http://${HOST}:${DEFAULT_PORT}/`;
