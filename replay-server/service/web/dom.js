// Building the page. A string only ever becomes a text node or a property, so no name or note can be markup.

/** `tag.class.class`, then properties if there are any, then children. Those that are absent are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (rest[0]?.constructor === Object) Object.assign(element, rest.shift());
  return fill(element, ...rest);
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
  return element;
}

/**
 * As `fill`, but it changes the children that are there, so that a click, the focus, a selection and a scroll survive.
 * A new child takes over an old one of the same tag and `key`. One that is there already is left as it is.
 */
export function update(element, ...children) {
  const wanted = new Set(present(children).map((child) => (child instanceof Node ? child : new Text(child))));
  const kindOf = (node) => `${node.nodeName} ${node.key}`;
  const spare = Map.groupBy([...element.childNodes].filter((node) => !wanted.has(node)), kindOf);
  const nodes = [...wanted].map((node) => {
    const old = node.parentNode !== element && spare.get(kindOf(node))?.shift();
    return old ? takeOver(old, node) : node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = element.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else element.insertBefore(node, next);
  }
  return element;
}

function takeOver(old, node) {
  if (node instanceof Text) return old.data === node.data ? old : Object.assign(old, { data: node.data });
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    if (name === "style") old.style.cssText = value;
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  Object.assign(old, { onclick: node.onclick, onpointerenter: node.onpointerenter });
  return update(old, [...node.childNodes]);
}

/** The server's only markup is `code`. */
export const prose = (text) => (text ?? "").split("`").map((part, index) => (index % 2 ? h("code", part) : part));

export const button = (label, onclick, more = {}) => h("button", { type: "button", onclick, ...more }, label);

/** Each choice is a value, or a value and its label. A `value` that is not among them is added. */
export function select(name, choices, value) {
  const options = choices.map((choice) => [choice].flat()).map(([value, label]) => new Option(label ?? value, value));
  if (value && options.every((option) => option.value !== value)) options.push(new Option(value, value));
  return Object.assign(h("select", { name }, options), value && { value });
}

export function styled(element, style) {
  Object.assign(element.style, style);
  return element;
}

export const field = (label, input) => h("label.field", h("span", label), input);

/** A heading that ends in `#` is over numbers. A phone shows each cell with its heading. */
export function table(headings, rows) {
  const labels = headings.map((text) => text.replace(/(.)#$/, "$1"));
  for (const row of rows) {
    for (const cell of row.cells) cell.dataset.label = labels[cell.cellIndex];
  }
  const heading = (text, index) => h(text === headings[index] ? "th" : "th.number", text);
  return h("table", h("thead", h("tr", labels.map(heading))), h("tbody", rows));
}

/** Fills a form anew, with the focus on the same field. */
export function refill(form, ...fields) {
  const focused = form.contains(document.activeElement) && document.activeElement.name;
  fill(form, fields).elements[focused]?.focus();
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
