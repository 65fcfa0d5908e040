import type { Token, Unit } from './token.js';

const DAY = 86_400;

/** Dimension, then spellings (the first is the unit's name) and size. Plurals are implied. */
const TABLE: Record<string, [spellings: string, decimal: number, binary?: number][]> = {
  time: [
    ['nanosecond ns 纳秒', 1e-9],
    ['microsecond μs 微秒', 1e-6],
    ['millisecond ms msec 毫秒', 1e-3],
    ['second s sec 秒 秒钟', 1],
    ['minute min 分钟', 60],
    ['hour h hr 小时 个小时 钟头', 3600],
    ['day d 天', DAY],
    ['week 周 星期 个星期', 7 * DAY],
  ],
  calendar: [
    ['month 个月', 1],
    ['year yr 年', 12],
  ],
  size: [
    ['bit 比特', 1 / 8],
    ['kilobit kbit', 1e3 / 8],
    ['megabit mbit', 1e6 / 8],
    ['gigabit gbit', 1e9 / 8],
    ['terabit tbit', 1e12 / 8],
    ['byte b 字节 个字节', 1],
    ['kilobyte kb 千字节', 1e3, 2 ** 10],
    ['megabyte mb 兆字节 兆', 1e6, 2 ** 20],
    ['gigabyte gb 吉字节', 1e9, 2 ** 30],
    ['terabyte tb', 1e12, 2 ** 40],
    ['petabyte pb', 1e15, 2 ** 50],
    ['kibibyte kib', 2 ** 10],
    ['mebibyte mib', 2 ** 20],
    ['gibibyte gib', 2 ** 30],
    ['tebibyte tib', 2 ** 40],
    ['pebibyte pib', 2 ** 50],
  ],
  frequency: [
    ['hertz hz 赫兹', 1],
    ['kilohertz khz', 1e3],
    ['megahertz mhz', 1e6],
    ['gigahertz ghz', 1e9],
  ],
  length: [
    ['millimetre millimeter mm 毫米', 1e-3],
    ['centimetre centimeter cm 厘米', 1e-2],
    ['metre meter 米', 1],
    ['kilometre kilometer km 千米 公里', 1e3],
  ],
  mass: [
    ['gram 克', 1],
    ['kilogram kg 千克 公斤', 1e3],
  ],
  euros: [['euro eur', 1]],
  pounds: [['pound gbp', 1]],
  share: [['percent %', 1]],
};

const UNITS = new Map(
  Object.entries(TABLE).flatMap(([dimension, rows]) =>
    rows.flatMap(([list, decimal, binary = decimal]) => {
      const spellings = list.split(' ');
      const unit: Unit = { name: spellings[0] ?? list, dimension, sizes: [decimal, binary] };
      return spellings.map((spelling) => [spelling, unit] as const);
    }),
  ),
);

export function unitNamed(spelling: string): Unit | undefined {
  const lower = spelling.toLowerCase();
  return UNITS.get(lower) ?? (lower.length > 3 ? UNITS.get(lower.replace(/s$/, '')) : undefined);
}

/** A unit that stands without a number, as in "per second". */
export const isUnit = ({ kind, key }: Token): boolean =>
  kind === 'word' && unitNamed(key)?.name === key;

export const isPercentage = ({ quantity }: Token): boolean => quantity?.unit?.dimension === 'share';

/** A bare number below one, which reads as a share of the whole. */
export const isRatio = ({ quantity }: Token): boolean =>
  quantity !== undefined && !quantity.unit && quantity.amount > 0 && quantity.amount < 1;

export function unitsOf(dimension: string): Unit[] {
  return [...new Set(UNITS.values())].filter((unit) => unit.dimension === dimension);
}
