import { language, LANGUAGES, switchLanguage } from '../language';

export function LanguageSwitch() {
  const other = language === 'en' ? 'zh' : 'en';
  return (
    <button class="quiet" lang={other} onClick={() => switchLanguage(other)}>
      {LANGUAGES[other]}
    </button>
  );
}
