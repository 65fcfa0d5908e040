/** What a sentence looks like, whatever it is about. Each is one bit of a unit's `traits`. */
const PATTERNS = {
  number:
    /(?<![\w.(-])\d|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|twelve|hundred|thousand|million|half)\b|[两二三四五六七八九十百千万][个次年天种倍条位名]/i,
  quantity:
    /\d\s?(?:[kmgt]i?b\b|ms\b|s\b|%|percent|(?:kilo|mega|giga)?bytes?|bits?\b|(?:milli)?sec|min|hour|day|week|month|year|char|[秒天个位米]|分钟|小时|字节)/i,
  date: /\b(?:1\d|20)\d\d\b|\b\d+\.\d+\b|\b(?:century|since|until|after|before|during|when)\b|\d[年月日]|世纪|之[前后]/i,
  default: /\bdefaults?\b|\bnormally\b|\bunless\b|默认|缺省|预设/i,
  defaultValue:
    /\bdefaults to\b|\bdefault(?: \w+){0,3} (?:is|of)\b|\bdefault[:)]|\bby default\b|\bis the default\b|\bif not (?:specified|set|given)|默认[值为是]|缺省[值为是]/i,
  limit:
    /\b(?:max|min)(?:imum)?\b|\blimit|\bup to\b|\bat (?:most|least)\b|\bexceed|\brange\b|最[大多小少长高低]|上限|限制|超过/i,
  cause:
    /\bbecause\b|\bsince\b|\bdue to\b|\breason|\bcause|\bso that\b|因为|由于|原因|为了|导致|因此|所以/i,
  negation: /\b(?:not|no|never|only|cannot|must)\b|n['’]t\b|[不没无仅]|只[能有]|必须/i,
  advice:
    /^to \w+|\b(?:use|using|run|set|specify)\b|\byou can\b|\bcan be (?:used|\w+ed (?:by|with))\b|可以|使用|运行|通过|执行/i,
  path: /(?:^|[\s"“(])[~.$\w]*\/[\w.-]+\/|\b\w+\.(?:conf|cf|cfg|ini|ya?ml|json|log)\b/,
  name: /\w_\w|(?:^|[\s"“(])--?[a-zA-Z]|\w\(\d?\)|[a-z][A-Z]|\b[A-Z]{3,}\b/,
  backReference:
    /^(?:it|its|this|these|they|that|he|she|his|her|such|however|otherwise)\b|^[它这该其他她此]/i,
  question: /[?？]$/,
  fullStop: /[.。!！]["”)）]?$/,
} as const;

type Trait = keyof typeof PATTERNS;

export const TRAIT = Object.fromEntries(
  Object.keys(PATTERNS).map((name, bit) => [name, 1 << bit]),
) as Record<Trait, number>;

const IN_BIT_ORDER = Object.values(PATTERNS);

export function traitsOf(text: string): number {
  return IN_BIT_ORDER.reduce((bits, pattern, bit) => bits | (Number(pattern.test(text)) << bit), 0);
}
