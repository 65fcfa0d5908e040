import { languageOf } from './formatting';

/** What a person wrote. */
export function Quoted({ text }: { text?: string | null }) {
  return text ? (
    <blockquote dir="auto" lang={languageOf(text)}>
      {text}
    </blockquote>
  ) : null;
}
