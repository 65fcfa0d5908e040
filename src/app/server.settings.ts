import { IsInt, IsString, Max, Min } from 'class-validator';
import { Setting } from '../common/settings/setting.js';

export class ServerSettings {
  @Setting('HOST', 'The address to listen on.')
  @IsString()
  host: string = '127.0.0.1';

  @Setting('PORT', 'The port to listen on. 0 picks a free one.')
  @IsInt()
  @Min(0)
  @Max(65_535)
  port: number = 3000;
}
