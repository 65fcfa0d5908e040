const YES_OR_NO =
  /^(?:yes|no|true|false|(?:not |un|partially )?(?:supported|available|included|allowed|required|checked)|enabled|disabled|partial|是|否|不?支持|\p{Extended_Pictographic}\ufe0f?|[✓✗✘])$/iu;
/** The words that icon fonts, emoji and picture files have for a tick, a cross and a dash. */
const MARKS: [RegExp, string][] = [
  [/^(?:check|checkmark|tick|yes|done|ok|true|supported)$/, '✓'],
  [/^(?:cross|crossmark|times|x|xmark|close|no|cancel|false|unsupported|not-supported)$/, '✗'],
  [/^(?:minus|dash)$/, '–'],
];
/** The words that only say how an icon looks, or which set it is from. */
const STYLE_WORD =
  /^(?:|fa[srl]?|bi|mdi|ic|icons?|glyphicon|material|octicons?|fontawesome|lucide|feather|tabler|svg|img|solid|regular|fill|filled|outlined?|bold|thick|heavy|round|circle|square|mark|sign|white|green|red|gr[ae]y|black|small|sm|lg|px)$/;
/** What tools write where the author gave a picture no text. */
const PLACEHOLDER_LABEL = /^(?:image|picture|icon|screenshot|alt text)\b|\.(?:png|svg|gif|jpe?g)$/i;
const MAX_LABEL_LENGTH = 60;

/**
 * The value of a cell whose picture has no readable meaning. An empty cell would be read as a no.
 */
export const UNREAD_PICTURE = '[picture]';

export interface Icon {
  /** The icon's alternative text. */
  label?: string;
  /** The icon's classes, or the path of its file. */
  names?: string[];
}

export function checkBox(isTicked: boolean): string {
  return isTicked ? '☒' : '☐';
}

/** The value of an icon that is the only content of a table cell. */
export function iconValue({ label = '', names = [] }: Icon): string {
  const text = label.trim().replace(/^\[(.*)\]$/, '$1');
  if (text && text.length <= MAX_LABEL_LENGTH && !PLACEHOLDER_LABEL.test(text)) return text;
  const plain = [text, ...names].map((name) =>
    (/([^/]*?)(?:\.\w{3,4})?$/.exec(name.slice(-100))?.[1] ?? '')
      .split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/)
      .map((word) => word.toLowerCase())
      .filter((word) => !STYLE_WORD.test(word))
      .join('-'),
  );
  return MARKS.find(([words]) => plain.some((name) => words.test(name)))?.[1] ?? '';
}

/**
 * The value of an icon beside text: a yes or a no that the text does not repeat. Other icons are
 * decoration.
 */
export function inlineIconValue(label: string | undefined, beside: string): string {
  const text = iconValue({ label });
  return YES_OR_NO.test(text) && !beside.toLowerCase().includes(text.toLowerCase()) ? text : '';
}
