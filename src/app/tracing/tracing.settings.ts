import { IsBoolean, IsIn, IsOptional, IsUrl, ValidateIf } from 'class-validator';
import { Setting } from '../../common/settings/setting.js';

const IsCollectorUrl = () =>
  IsUrl(
    {
      protocols: ['http', 'https'],
      require_protocol: true,
      require_tld: false,
      allow_underscores: true,
    },
    { message: '$property must be an http or https URL, such as http://localhost:4318' },
  );

/** The SDK reads these and the other standard `OTEL_*` variables by itself. */
export class TracingSettings {
  @Setting(
    'OTEL_EXPORTER_OTLP_ENDPOINT',
    'The base URL of an OTLP/HTTP receiver. Traces go to its `/v1/traces`.',
    'no tracing',
  )
  @IsOptional()
  @IsCollectorUrl()
  endpoint?: string;

  @Setting('OTEL_EXPORTER_OTLP_TRACES_ENDPOINT', 'The full URL for traces, overriding the base.')
  @IsOptional()
  @IsCollectorUrl()
  tracesEndpoint?: string;

  @Setting('OTEL_EXPORTER_OTLP_PROTOCOL', '`http/protobuf` or `http/json`.')
  @ValidateIf(({ enabled }: TracingSettings) => enabled)
  @IsIn(['http/protobuf', 'http/json'], {
    message: '$property must be http/protobuf or http/json, which collectors take on port 4318',
  })
  protocol: string = 'http/protobuf';

  @Setting('OTEL_SDK_DISABLED', 'Turns tracing off, although an endpoint is set.')
  @IsBoolean()
  disabled: boolean = false;

  get enabled(): boolean {
    return !this.disabled && (this.tracesEndpoint ?? this.endpoint) !== undefined;
  }
}
