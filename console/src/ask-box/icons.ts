import { element } from '../answer/element';

const SVG = 'http://www.w3.org/2000/svg';

/** Strokes on a grid of 24. */
const PATHS = {
  ask: 'M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8 9h8M8 12.5h5',
  close: 'M6 6l12 12M18 6L6 18',
  restart: 'M12 5v14M5 12h14',
  send: 'M12 19V5M6 11l6-6 6 6',
  stop: 'M8 8h8v8H8z',
  link: 'M8 16l9-9M9 7h8v8',
  thumb:
    'M7 11v9H4v-9zM7 11l4-8c2 0 3 1.5 2.5 3.5L13 10h5.5a2 2 0 0 1 2 2.4l-1.2 6a2 2 0 0 1-2 1.6H7',
};

export function icon(name: keyof typeof PATHS): SVGSVGElement {
  const [svg, path] = [document.createElementNS(SVG, 'svg'), document.createElementNS(SVG, 'path')];
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.ariaHidden = 'true';
  path.setAttribute('d', PATHS[name]);
  svg.append(path);
  return svg;
}

export function iconButton(name: keyof typeof PATHS, label: string, onClick: () => void) {
  const attributes = { type: 'button', class: `icon ${name}`, 'aria-label': label, title: label };
  const button = element('button', [icon(name)], attributes);
  button.addEventListener('click', onClick);
  return button;
}
