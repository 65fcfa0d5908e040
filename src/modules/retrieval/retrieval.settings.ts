import { IsInt, Min } from 'class-validator';
import { Setting } from '../../common/settings/setting.js';

export class RetrievalSettings {
  @Setting('FOOTNOTE_INDEX_CACHE_MB', 'Memory for search indexes in one process.')
  @IsInt()
  @Min(1)
  indexCacheMb: number = 512;
}
