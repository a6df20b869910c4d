// The server's routes.

import { complain, isOutage, reassure } from "./alert.js";
import { withQuery } from "./dom.js";

export const ROOT = "/api/v1";
/** Behind a proxy, this is how the server knows its own pages from another site's. */
const HEADERS = { "Botscope-Page": "1" };
export const RETRY_MS = 2000;

/** A response that is a success. Any other is thrown, in the server's words and with its `status`. */
export async function call(route, query = {}, { method = "GET", body } = {}) {
  const request = `${method} ${route}`;
  const response = await fetch(withQuery(ROOT + route, query), { method, body, headers: HEADERS }).catch(() => Response.error());
  if (response.ok) {
    reassure(request);
    return response;
  }
  // The sign-in has ended, and the page must not go on showing its data.
  if (response.status === 401 && route !== "/access") location.reload();
  const { status } = response;
  const problem = await response.json().catch(() => ({ detail: `The server does not answer${status ? ` (${status})` : ""}.` }));
  throw Object.assign(new Error(problem.detail), { status, request });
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

/** The first `most` items of a list, and whether it has more. */
export async function first(most, route, query) {
  const items = [];
  let cursor;
  while (cursor !== null && items.length < most) {
    const page = await get(route, { ...query, limit: Math.min(most - items.length, 1000), cursor });
    items.push(...page.items);
    cursor = page.next;
  }
  return { items, hasMore: cursor !== null };
}

export const all = async (route, query) => (await first(Number.POSITIVE_INFINITY, route, query)).items;

export const causeNames = async () => (await all("/causes")).map((it) => it.cause).sort();

/**
 * Keeps something up to date. It calls `fetch` and gives the result to `draw`: now, again after `rest()` milliseconds
 * while the page is in sight, and whenever the function that it returns is called. Only the newest answer is drawn.
 */
export function keepFresh({ fetch, draw, onfail, rest }) {
  let [timer, turn] = [null, 0];
  const refresh = async () => {
    const own = ++turn;
    clearTimeout(timer);
    let pause = RETRY_MS;
    try {
      const result = await fetch();
      if (own === turn) await draw(result);
      pause = rest?.();
    } catch (error) {
      if (own !== turn) return;
      complain(error);
      if (!isOutage(error)) onfail?.(error);
    }
    if (own === turn && pause) wait(pause);
  };
  const wait = (pause) => {
    timer = setTimeout(() => (document.hidden ? wait(RETRY_MS) : refresh()), pause);
  };
  refresh();
  return refresh;
}
