/** Gives one spelling to what has several, before the text is split. */
export function normalise(text: string): string {
  return plainWords(plainUnits(plainTimes(plainCharacters(text))));
}

function plainCharacters(text: string): string {
  return (
    text
      // A full-width comma groups full-width digits, and between ASCII digits it separates a list.
      .replace(/(?<![０-９])，/g, ', ')
      // NFKC alone would run these into the digits before them: 2³² into 232, 1½ into 11⁄2.
      .replace(/(?<=\d)(?=⁻?[⁰¹²³⁴-⁹])/g, '^')
      .replace(/(?:\b(\d+) ?)?([¼-¾⅐-⅞])/g, decimalOf)
      .replace(/(?<=\d)(?=\p{No})/gu, ' ')
      .normalize('NFKC')
      .replace(/[\0\u00ad\u200b-\u200d\ufeff]/g, '')
      .replace(/\u2212/g, '-')
      .replace(/[✗✘❌]/g, ' no ')
      .replace(/≠|!==?/g, ' not ')
  );
}

function decimalOf(_: string, whole: string | undefined, fraction: string): string {
  const [above = 0, below = 1] = fraction.normalize('NFKC').split('⁄').map(Number);
  return String(Number(whole ?? 0) + above / below);
}

/** On the 24-hour clock, with no seconds of zero. An hour that is known has two digits. */
function plainTimes(text: string): string {
  return text
    .replace(/(?<![\w:.])(1[0-2]|0?\d)((?::\d\d){0,2}) ?([ap])(?:m\b|\.m\b\.?)/gi, clockTimeOf)
    .replace(/(?<![\w:.])(\d\d?:\d\d):00(?!:?\w)/g, '$1');
}

function clockTimeOf(_: string, hour: string, minutes: string, half: string): string {
  const hours = (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0);
  return String(hours).padStart(2, '0') + (minutes || ':00');
}

/** Units are looked up in lower case, so bits are spelt out. `mb`, `kb` and `Kb` mostly mean bytes. */
function plainUnits(text: string): string {
  return text
    .replace(/([€£]) ?(\d+(?:[,.]\d+)*(?: [mb]illion)?)\b/g, '$2$1')
    .replaceAll('€', ' euro ')
    .replaceAll('£', ' pound ')
    .replace(/(?<![A-Za-z_/])([kmgtKMGT]?)(?:bps|BPS)\b/g, '$1bit/s')
    .replace(/(?<![A-Za-z_/])([kKMGT]i?)?Bps\b/g, '$1B/s')
    .replace(/(?<![A-Za-z_/])(?:[MGT]b\b|[kK]b(?=\/s(?:ec)?\b| per second))/g, '$&it');
}

function plainWords(text: string): string {
  return text
    .replace(/\b(?:can['’]t|cannot)\b/gi, 'can not')
    .replace(/\b(?:won|shan)['’]t\b/gi, 'will not')
    .replace(/n['’]t\b/gi, ' not')
    .replace(/(?<=\p{L})['’](?:s|re|ll|ve|d)\b/gu, '')
    .replace(/\be\.g\./gi, 'for example')
    .replace(/\bnot only\b(?=.{0,300}\b(?:but|also)\b)/gi, '')
    .replace(/\bper cent\b/gi, '%')
    .replace(/\bi\.e\./gi, 'that is');
}
