import { IsOptional, Matches } from 'class-validator';
import { Setting } from '../settings/setting.js';

export class RedisSettings {
  @Setting('REDIS_URL', 'Redis 7 or later, or Valkey.', 'a private local server')
  @IsOptional()
  @Matches(/^(rediss?:\/\/|\/)/, { message: '$property must start with redis:// or rediss://' })
  url?: string;
}
