// Building the page. A string only ever becomes a text node or a property, so no name or note can be markup.

/** `tag.class.class`, then properties if there are any, then children. Those that are absent are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (rest[0]?.constructor === Object) Object.assign(element, rest.shift());
  return fill(element, ...rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const button = (label, onclick, more = {}) => h("button", { type: "button", onclick, ...more }, label);

/** Each choice is a value, or a value and its label. */
export function select(name, choices, value) {
  const options = choices.map((choice) => [choice].flat()).map(([value, label]) => new Option(label ?? value, value));
  const element = h("select", { name }, options);
  if (options.some((option) => option.value === value)) element.value = value;
  return element;
}

export const field = (label, input) => h("label.field", h("span", label), input);

/** A heading that ends in `#` is over numbers. */
export function table(headings, body) {
  const heading = (text) => (text.endsWith("#") ? h("th.number", text.slice(0, -1)) : h("th", text));
  return h("table", h("thead", h("tr", headings.map(heading))), body);
}

/** The fields of a form that are filled in. */
export const valuesOf = (form) => Object.fromEntries([...new FormData(form)].filter(([, value]) => value));

export const parameters = () => Object.fromEntries(new URLSearchParams(location.search));

export function withQuery(path, values) {
  const query = new URLSearchParams(Object.entries(values).filter(([, value]) => value != null && value !== ""));
  return query.size ? `${path}?${query}` : path;
}

export const remember = (values) => history.replaceState(null, "", withQuery(location.pathname, values));

/** Matches a canvas's pixels to its size on the screen, clears it, and returns a context that works in CSS pixels. */
export function freshContext(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  return Object.assign(context, { font: "12px system-ui, sans-serif", textBaseline: "middle", lineJoin: "round" });
}

export function complain(error) {
  const alert = document.getElementById("alert");
  fill(alert, h("span", error.message), button("Dismiss", () => (alert.hidden = true))).hidden = false;
}
