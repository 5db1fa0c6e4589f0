/** Building elements. Strings only ever become text nodes, never markup. */

import { withBase } from "./base.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child */
/** @typedef {string | Record<string, unknown>} Attributes A string stands for `class`. */

/** These record what the visitor did, so `update` leaves them. */
const VISITORS_OWN = ["open", "aria-busy", "tabindex"];

/** @type {WeakMap<Node, Record<string, any>>} What each element was built with, for its listeners. */
const builtWith = new WeakMap();
/** @type {WeakSet<Node>} */
const whole = new WeakSet();
/** @type {WeakMap<Node, Node>} */
const standsFor = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A drawing from `symbols.svg`.
 * @param {string} id
 * @param {string} className
 */
export function symbol(id, className) {
  return svg("svg", { class: className, "aria-hidden": true }, svg("use", { href: `#${id}` }));
}

/** @param {string} name */
export const icon = (name) => symbol(`icon-${name}`, "icon");

/**
 * Replace an element's children. If one had the focus, its successor takes it.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  keepingFocus(parent, () => parent.replaceChildren(...nodes(children)));
}

/**
 * Like `fill`, but it changes only what differs, so focus, typing and scroll stay. The elements
 * given are a description: a listener must find its own as `event.currentTarget`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function update(parent, ...children) {
  keepingFocus(parent, () => patchChildren(parent, nodes(children)));
}

/**
 * Have `update` place an element as it is, and never look inside.
 * @param {Element} element
 */
export const keepWhole = (element) => whole.add(element);

/** @param {Element} parent @param {Node[]} fresh */
function patchChildren(parent, fresh) {
  const unused = new Set([...parent.childNodes].filter((old) => !whole.has(old)));
  /** @param {(old: Node) => boolean} fits */
  function take(fits) {
    for (const old of unused) if (fits(old) && unused.delete(old)) return old;
  }
  // Those that have not changed are paired first, so that a new row does not shift the others.
  const settled = fresh.map(
    (node) =>
      standsFor.get(node) ?? (whole.has(node) ? node : take((old) => old.isEqualNode(node))),
  );
  const wanted = fresh.map((node, index) => {
    const old = settled[index] ?? take((each) => isSameKind(each, node));
    return old ? patch(old, node) : node;
  });
  const staying = new Set(wanted);
  for (const old of [...parent.childNodes]) if (!staying.has(old)) old.remove();
  for (const [index, child] of wanted.entries()) {
    const there = parent.childNodes.item(index);
    if (there !== child) parent.insertBefore(child, there);
  }
}

/** @param {Node} old @param {Node} fresh */
function isSameKind(old, fresh) {
  /** @param {Node} node */
  const kindOf = (node) =>
    node instanceof Element && `${node.tagName}#${node.id}.${node.getAttribute("class")}`;
  return kindOf(old) === kindOf(fresh);
}

/** @param {Node} old @param {Node} fresh @returns {Node} The one to show. */
function patch(old, fresh) {
  if (whole.has(old)) return old;
  if (old instanceof HTMLFormElement) return isInUse(old) || old.isEqualNode(fresh) ? old : fresh;
  if (!(old instanceof Element && fresh instanceof Element))
    return old.isEqualNode(fresh) ? old : fresh;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name) || VISITORS_OWN.includes(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
  listen(old, builtWith.get(fresh) ?? {});
  patchChildren(old, [...fresh.childNodes]);
  return old;
}

/** @param {HTMLFormElement} form */
const isInUse = (form) =>
  form.contains(document.activeElement) ||
  [...form.querySelectorAll("input")].some((input) => input.value !== input.defaultValue);

/** @param {Element} parent @param {() => void} change */
function keepingFocus(parent, change) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  change();
  for (const slot of parent.querySelectorAll("slot")) slot.replaceWith(standsFor.get(slot) ?? "");
  const mark = ["id", "href"].find((name) => focused?.hasAttribute(name));
  const twin =
    mark && parent.querySelector(`[${mark}="${CSS.escape(`${focused?.getAttribute(mark)}`)}"]`);
  const next = focused?.isConnected ? focused : twin;
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * Whether this is the second click of a double click. The first may have redrawn the page, so
 * the second can land on anything.
 * @param {MouseEvent} event
 */
export const isRepeatClick = (event) => event.detail > 1;

/** @param {MouseEvent} event */
export const cancelRepeatClick = (event) => isRepeatClick(event) && event.preventDefault();

/**
 * Through the CSSOM, because the security policy forbids `style` attributes.
 * @param {HTMLElement | SVGElement} element
 * @param {object} properties
 */
export function setStyle(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
}

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) {
    if (value === null || value === undefined || typeof value === "function") continue;
    if (name === "style") setStyle(element, value);
    else if (name === "href" && element.tagName === "A")
      element.setAttribute(name, withBase(`${value}`));
    else if (typeof value !== "boolean" || name.startsWith("aria-"))
      element.setAttribute(name, `${value}`);
    else element.toggleAttribute(name, value);
  }
  listen(element, named);
  element.append(...nodes(children));
  return element;
}

/** @param {Element} element @param {Record<string, unknown>} attributes */
function listen(element, attributes) {
  builtWith.set(element, attributes);
  for (const [name, value] of Object.entries(attributes))
    if (typeof value === "function") element.addEventListener(name.slice(2), dispatch);
}

/** @this {Element} @param {Event} event */
function dispatch(event) {
  builtWith.get(this)?.[`on${event.type}`]?.(event);
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(3)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : new Text(`${child}`)))
    .map((node) => (whole.has(node) && node.isConnected ? standIn(node) : node));
}

/**
 * Building a new view around an element would take it off the page, with its focus and scroll.
 * @param {Node} node
 */
function standIn(node) {
  const slot = document.createElement("slot");
  standsFor.set(slot, node);
  return slot;
}
