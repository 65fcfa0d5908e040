/** Strokes on a grid of 20 by 20. */
const PATHS = {
  search: 'M9 3.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM13 13l4 4',
  clock: 'M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM10 6v4l2.5 2',
  page: 'M5 3h6l4 4v10H5zM11 3v4h4M8 11h4M8 14h4',
  sync: 'M4 9a6 6 0 0 1 11-2.5M15.5 3v4h-4M16 11a6 6 0 0 1-11 2.5M4.5 17v-4h4',
  question:
    'M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM8 8.2a2 2 0 1 1 3 1.7c-.7.4-1 .7-1 1.4M10 13.8v.1',
  bars: 'M5 16v-5M10 16V4M15 16V8',
  bubble: 'M3.5 4h13v9.5H9L5.5 16.5v-3h-2z',
  person: 'M10 3.5a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM4 17c0-3 2.5-4.5 6-4.5s6 1.5 6 4.5',
  pulse: 'M2.5 10H6l2.5-6 3 12 2.5-6h3.5',
  tag: 'M3.5 3.5H10l7 7-6.5 6.5-7-7zM7 7v.1',
  outward: 'M7 13l7-7M8 6h6v6',
  upload: 'M10 13V4M6.5 7.5L10 4l3.5 3.5M4 13v3.5h12V13',
};
export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}
