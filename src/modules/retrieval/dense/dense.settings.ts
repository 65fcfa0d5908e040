import { IsInt, Min } from 'class-validator';
import { Setting } from '../../../common/settings/setting.js';

export class DenseSettings {
  @Setting('FOOTNOTE_VECTOR_CACHE_MB', 'Memory for embedding vectors in one process.')
  @IsInt()
  @Min(1)
  vectorCacheMb: number = 512;
}
