const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const HAN_DIGITS = '零一二三四五六七八九';
const ORDINAL_ENDINGS = ['th', 'st', 'nd', 'rd'];
const MAX_SPELLED_NUMBER = 999;

/** A number in one of Word's `numFmt` styles. One that is not known here is given in digits. */
export function formatNumber(number: number, format: string): string {
  if (format === 'none') return '';
  if (format === 'decimalZero') return String(number).padStart(2, '0');
  if (number < 1 || number > MAX_SPELLED_NUMBER) return String(number);
  if (format.startsWith('upper')) {
    return formatNumber(number, format.replace('upper', 'lower')).toUpperCase();
  }
  if (/^(?:chinese|japanese|taiwanese)Counting/.test(format)) return inHan(number);
  if (format.startsWith('decimalEnclosedCircle') && number <= 20)
    return String.fromCharCode(0x245f + number);
  switch (format) {
    case 'lowerLetter':
      return String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
    case 'lowerRoman':
      return inRoman(number);
    case 'ideographTraditional':
      return '甲乙丙丁戊己庚辛壬癸'[number - 1] ?? String(number);
    case 'ordinal':
      return (
        String(number) + (ORDINAL_ENDINGS[/1.$/.test(String(number)) ? 0 : number % 10] ?? 'th')
      );
    default:
      return String(number);
  }
}

function inRoman(number: number): string {
  const [letters, value] = ROMAN.find(([, least]) => least <= number) ?? [];
  return value ? `${letters}${inRoman(number - value)}` : '';
}

function inHan(number: number): string {
  const places = [...String(number).padStart(3, '0')].map((digit, place) =>
    digit === '0' ? '零' : HAN_DIGITS.charAt(Number(digit)) + '百十'.charAt(place),
  );
  return places
    .join('')
    .replace(/^零+|零+$/g, '')
    .replace(/^一十/, '十');
}
