// The server's routes.

import { withQuery } from "./dom.js";

export const ROOT = "/api/v1";

/** A response that is a success. Any other is thrown, in the server's words and with its `status`. */
export async function call(route, query = {}, options = {}) {
  const response = await fetch(withQuery(ROOT + route, query), options).catch(() => {
    throw new Error("The server does not answer.");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ detail: response.statusText }));
  throw Object.assign(new Error(problem.detail), { status: response.status });
}

/** A 64-bit seed or id that a number would round stays text. */
export function parse(text) {
  if (!/[:,[]-?\d{16}/.test(text)) return JSON.parse(text);
  const isRounded = (value, source) => typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(source);
  return JSON.parse(text, (_, value, context) => (isRounded(value, context?.source) ? context.source : value));
}

export const get = async (route, query) => parse(await (await call(route, query)).text());

export async function send(method, route, body) {
  const response = await call(route, {}, { method, body: JSON.stringify(body) });
  return response.status === 204 ? null : parse(await response.text());
}

/** Every page of a list. */
export async function all(route, query) {
  const items = [];
  for (let cursor; cursor !== null; ) {
    const page = await get(route, { ...query, limit: 1000, cursor });
    items.push(...page.items);
    cursor = page.next;
  }
  return items;
}

/** Lets only the newest of several overlapping requests through. The others never settle. */
export function newestOnly() {
  let newest;
  return async (request) => {
    newest = request;
    await request.catch(() => {});
    return newest === request ? request : new Promise(() => {});
  };
}
