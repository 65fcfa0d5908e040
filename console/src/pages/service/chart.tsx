import { timeOf } from '../../ui/time';
import { pathsFor, ticksFor, type Value } from './plot';
import { t } from './texts';

interface ChartProps<Point> {
  /** Evenly spaced, oldest first. */
  points: Point[];
  /** Up to three, by name. */
  lines: Record<string, (point: Point) => Value>;
  format: (value: number) => string;
  /** By default the date and the time of day. */
  formatTime?: (at: string) => string;
}

export function Chart<Point extends { at: string }>(props: ChartProps<Point>) {
  const { points, lines, format, formatTime = timeOf } = props;
  const series = Object.entries(lines).map(([name, read], index) => ({
    name,
    values: points.map(read),
    style: `series-${index}`,
  }));
  const ticks = ticksFor(series.flatMap(({ values }) => values));
  const width = points.length;
  const readingAt = (index: number) =>
    series.flatMap(({ name, values }) => {
      const value = values[index];
      return typeof value === 'number' ? `${name}: ${format(value)}` : [];
    });

  return (
    <figure class="chart">
      <div class="scale" aria-hidden>
        {ticks.map((tick) => (
          <span key={tick}>{format(tick)}</span>
        ))}
      </div>
      <svg
        role="img"
        aria-label={t.overTime(Object.keys(lines))}
        viewBox={`0 0 ${width} 100`}
        preserveAspectRatio="none"
      >
        <path class="rule" d={`M0 0H${width}M0 50H${width}M0 100H${width}`} />
        {series.toReversed().map(({ name, values, style }) => {
          const { line, dots } = pathsFor(values, ticks[2], ticks[0]);
          return (
            <g key={name}>
              <path class={style} d={line} />
              <path class={`${style} dots`} d={dots} />
            </g>
          );
        })}
        {points.map(({ at }, index) => (
          <rect key={at} x={index} width={1} height={100}>
            <title>{[formatTime(at), ...readingAt(index)].join('\n')}</title>
          </rect>
        ))}
      </svg>
      <div class="row spread">
        {points[0] && <time dateTime={points[0].at}>{formatTime(points[0].at)}</time>}
        <span>{t.now}</span>
      </div>
      <figcaption class="row">
        {series.map(({ name, style }) => (
          <span key={name} class={`key ${style}`}>
            {name}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
