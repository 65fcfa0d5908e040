const VERDICT =
  /^(?:yes|no|true|false|(?:not |un|partially )?(?:supported|available|included|allowed|required|checked)|enabled|disabled|partial|是|否|不?支持|\p{Extended_Pictographic}\ufe0f?|[✓✗✘])$/iu;
/** The words that icon fonts, emoji and picture files have for a tick, a cross and a dash. */
const MARKS: [RegExp, string][] = [
  [/^(?:check|checkmark|tick|yes|done|ok|true|supported)$/, '✓'],
  [/^(?:cross|crossmark|times|x|xmark|close|no|cancel|false|unsupported|not-supported)$/, '✗'],
  [/^(?:minus|dash)$/, '–'],
];
/** The words that only say how an icon looks, or which set it is from. */
const LOOKS =
  /^(?:|fa[srl]?|bi|mdi|ic|icons?|glyphicon|material|octicons?|fontawesome|lucide|feather|tabler|svg|img|solid|regular|fill|filled|outlined?|bold|thick|heavy|round|circle|square|mark|sign|white|green|red|gr[ae]y|black|small|sm|lg|px)$/;
/** What tools write where the author gave a picture no text. */
const STAND_IN = /^(?:image|picture|icon|screenshot|alt text)\b|\.(?:png|svg|gif|jpe?g)$/i;
const LONGEST_LABEL = 60;

/** The value of a cell whose picture says nothing that can be read. An empty cell would pass for a no. */
export const UNREAD_PICTURE = '[picture]';

export interface Icon {
  /** Its text for those who cannot see it. */
  label?: string;
  /** Its classes, or the path of its file. */
  names?: string[];
}

export function checkBox(isTicked: boolean): string {
  return isTicked ? '☒' : '☐';
}

/** What an icon says as the only content of a table cell. */
export function iconValue({ label = '', names = [] }: Icon): string {
  const text = label.trim().replace(/^\[(.*)\]$/, '$1');
  if (text && text.length <= LONGEST_LABEL && !STAND_IN.test(text)) return text;
  const plain = [text, ...names].map((name) =>
    (/([^/]*?)(?:\.\w{3,4})?$/.exec(name.slice(-100))?.[1] ?? '')
      .split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/)
      .map((word) => word.toLowerCase())
      .filter((word) => !LOOKS.test(word))
      .join('-'),
  );
  return MARKS.find(([words]) => plain.some((name) => words.test(name)))?.[1] ?? '';
}

/** What an icon says beside text: a yes or a no that the text does not repeat. Others are ornament. */
export function iconVerdict(label: string | undefined, beside: string): string {
  const text = iconValue({ label });
  return VERDICT.test(text) && !beside.toLowerCase().includes(text.toLowerCase()) ? text : '';
}
