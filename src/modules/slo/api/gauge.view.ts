import { Float, ObjectType } from '@nestjs/graphql';
import { GraphQLJSON } from 'graphql-scalars';
import { ApiField } from '../../../common/api/index.js';
import type { Reading } from '../metrics/gauge-source.js';

@ObjectType('Gauge')
class GaugeView implements Reading {
  @ApiField(() => String, 'Its name in `/metrics`.')
  name!: string;

  @ApiField(() => String, 'What it measures.')
  help!: string;

  @ApiField(() => GraphQLJSON, 'What sets it apart from others of that name.')
  labels!: Record<string, string>;

  @ApiField(() => Float, 'Its value now.')
  value!: number;
}

/**
 * A snapshot is not paged, because gauges are compared with each other and must be read together.
 */
@ObjectType('GaugeSnapshot')
export class GaugeSnapshotView {
  @ApiField(() => Date, 'When they were read.')
  takenAt!: Date;

  @ApiField(() => [GaugeView], 'One for each gauge and set of labels.')
  readings!: GaugeView[];
}
