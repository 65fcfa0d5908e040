import { IsBoolean, IsInt, IsOptional, Matches, Max, Min } from 'class-validator';
import { Setting } from '../settings/setting.js';

export class DatabaseSettings {
  @Setting('DATABASE_URL', 'Postgres 15 or later.', 'a private local server')
  @IsOptional()
  @Matches(/^postgres(ql)?:\/\//, { message: '$property must start with postgres://' })
  url?: string;

  @Setting('FOOTNOTE_DB_POOL_SIZE', 'Postgres connections in one process.')
  @IsInt()
  @Min(2)
  @Max(500)
  poolSize: number = 10;

  @Setting(
    'FOOTNOTE_DB_PREPARE',
    'Named prepared statements. Set it to `true` behind PgBouncer 1.21 or later with `max_prepared_statements` above 0.',
    'on, unless a pooler is found',
  )
  @IsOptional()
  @IsBoolean()
  prepare?: boolean;
}
