import { IsInt, IsNumber, Max, Min } from 'class-validator';
import { Setting } from '../../common/settings/setting.js';

export class CorpusSettings {
  @Setting('FOOTNOTE_DOCUMENT_CACHE_MB', 'Memory for recently read documents in one process.')
  @IsInt()
  @Min(1)
  documentCacheMb: number = 96;

  @Setting(
    'FOOTNOTE_CORPUS_RETENTION_DAYS',
    'How long replaced corpus versions and unpublished uploads stay when nothing refers to them.',
  )
  @IsNumber()
  @Min(0)
  @Max(36_500)
  retentionDays: number = 7;
}
