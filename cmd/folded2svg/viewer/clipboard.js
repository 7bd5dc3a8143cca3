// Copies text for the user.
import { htmlElement } from './elements.js';

/**
 * A page that is served by plain http has no navigator.clipboard, and an SVG document has no
 * execCommand. So there an empty HTML document does the copying. It must be older than the click.
 * @param {Element} parent An HTML element.
 * @param {HTMLElement} focused What has the keys afterwards.
 * @returns {(text: string) => Promise<boolean>} Copies, and tells whether the browser allowed it.
 */
export function makeCopier(parent, focused) {
	if (navigator.clipboard) {
		return (text) => navigator.clipboard.writeText(text).then(() => true, () => false);
	}
	const frame = /** @type {HTMLIFrameElement} */ (htmlElement(parent, 'iframe', { tabindex: -1 }));
	return async (text) => {
		const inner = frame.contentDocument;
		if (!inner) {
			return false;
		}
		const area = inner.createElement('textarea');
		area.value = text;
		inner.body.replaceChildren(area);
		area.select();
		const isCopied = inner.execCommand('copy');
		focused.focus();
		return isCopied;
	};
}
