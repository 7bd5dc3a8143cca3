// Makes elements. A user's text enters the document only as a text node.

/**
 * @param {Element} element
 * @param {Element} parent
 * @param {Record<string, string | number>} attributes
 */
function attach(element, parent, attributes) {
	for (const name in attributes) {
		element.setAttribute(name, String(attributes[name]));
	}
	parent.appendChild(element);
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function svgElement(parent, tag, attributes) {
	const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
	attach(element, parent, attributes);
	return element;
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function htmlElement(parent, tag, attributes, text = '') {
	const element = document.createElementNS('http://www.w3.org/1999/xhtml', tag);
	element.textContent = text;
	attach(element, parent, attributes);
	return element;
}

/**
 * @param {Element} parent
 * @param {string} colour A class of picture.css.
 */
export function addSwatch(parent, colour) {
	const swatch = svgElement(parent, 'svg', { class: `swatch ${colour}` });
	svgElement(swatch, 'rect', { width: '100%', height: '100%', rx: 3 });
}
