import { IsOptional, MinLength } from 'class-validator';
import { Setting } from '../../common/settings/setting.js';

export class EvidenceSettings {
  @Setting(
    'FOOTNOTE_SIGNING_KEY',
    'The secret from which the key that signs evidence is derived: 24 or more random characters.',
    'generated once into the data directory',
  )
  @IsOptional()
  @MinLength(24)
  signingKey?: string;
}
